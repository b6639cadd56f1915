import type { StructuredTextItem } from 'unpdf'

type Item = StructuredTextItem

/** In parts of the font's size. */
const narrowestSpace = 0.15
const paragraphStep = 1.7

/**
 * PDF.js reverses right-to-left text letter by letter, and so also the two letters of the ligature
 * lam-alef. After the article's alef the result is no Arabic at all, and can be turned back.
 */
const mendLigatures = (text: string) => text.replace(/ا([اأإآ])ل/g, 'ال$1')

function separator(last: Item, next: Item, endsLine: boolean): string {
  const size = Math.max(last.fontSize, next.fontSize)
  const drop = Math.abs(last.y - next.y)
  if (endsLine || drop > size) return drop > size * paragraphStep && last.y > next.y ? '\n\n' : '\n'
  // PDF.js writes no space where the text goes on to the left, as it does in Arabic and Hebrew.
  const gap = Math.max(next.x - (last.x + last.width), last.x - (next.x + next.width))
  const isSpaced = last.str.endsWith(' ') || next.str.startsWith(' ')
  return gap > size * narrowestSpace && !isSpaced ? ' ' : ''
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
  return mendLigatures(pieces.join('')).trim()
}
