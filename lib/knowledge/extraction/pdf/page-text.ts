import type { PDFPageProxy } from 'unpdf/pdfjs'

type Content = Awaited<ReturnType<PDFPageProxy['getTextContent']>>
type TextItem = Extract<Content['items'][number], { str: string }>
/** `x` runs along the item's own line and `y` across it, however the page is turned. */
type Item = TextItem & { x: number; y: number; fontSize: number }

function placed(item: TextItem): Item {
  const [a = 1, b = 0, c = 0, d = 1, left = 0, bottom = 0] = item.transform
  const angle = item.dir === 'ttb' ? -Math.PI / 2 : Math.atan2(b, a)
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
  const width = item.dir === 'ttb' ? item.height : item.width
  return {
    ...item,
    width,
    x: left * cos + bottom * sin,
    y: bottom * cos - left * sin,
    fontSize: Math.hypot(c, d),
  }
}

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
export function pageText({ items }: Content): string {
  const pieces: string[] = []
  let last: Item | undefined
  let endsLine = false
  for (const item of items.filter((item) => 'str' in item).map(placed)) {
    if (item.str) {
      pieces.push(last ? separator(last, item, endsLine) : '', item.str)
      last = item
      endsLine = false
    }
    endsLine ||= item.hasEOL
  }
  return pieces.join('').trim()
}
