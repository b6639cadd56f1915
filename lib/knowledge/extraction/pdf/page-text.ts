import type { StructuredTextItem } from 'unpdf'

type Item = StructuredTextItem

/** In parts of the font's size. */
const narrowestSpace = 0.15
const paragraphStep = 1.7

function separator(last: Item, next: Item, endsLine: boolean): string {
  const size = Math.max(last.fontSize, next.fontSize)
  const drop = Math.abs(last.y - next.y)
  if (endsLine || drop > size) return drop > size * paragraphStep && last.y > next.y ? '\n\n' : '\n'
  // PDF.js writes no space where the text goes on to the left, as it does in Arabic and Hebrew.
  const gap = Math.max(next.x - (last.x + last.width), last.x - (next.x + next.width))
  const isSpaced = last.str.endsWith(' ') || next.str.startsWith(' ')
  const changesScript =
    last.dir !== next.dir && /\p{L}{2}$/u.test(last.str) && /^\p{L}/u.test(next.str)
  return (gap > size * narrowestSpace || changesScript) && !isSpaced ? ' ' : ''
}

/** In the order in which the page was written, which keeps each column together. */
export function pageText(items: Item[]): string {
  const pieces: string[] = []
  let last: Item | undefined
  let endsLine = false
  for (const item of items) {
    if (item.str) {
      pieces.push(last ? separator(last, item, endsLine) : '', item.str)
      last = item
      endsLine = false
    }
    endsLine ||= item.hasEOL
  }
  return pieces.join('').trim()
}
