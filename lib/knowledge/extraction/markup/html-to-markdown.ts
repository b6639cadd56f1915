import { checkCellCount, checkTextLength } from '../refusals.ts'
import { layOutGrid } from './grid.ts'
import { tableText } from './table-text.ts'
import { type Element, findAll, isElement, type Node, parseHtml, textOf } from './tree.ts'

/** `spent` is shared by the whole document, whose tables could each stay just under a limit. */
type Place = { inCell: boolean; listDepth: number; spent: { cells: number; chars: number } }

const unseen = /^(script|style|template|noscript|svg|iframe|object|select|title)$/
const blockLevel =
  /^(html|body|main|header|footer|nav|aside|section|article|div|center|p|h[1-6]|pre|blockquote|[oud]l|li|d[td]|table|t[rdh]|caption|figure|figcaption|details|summary|form|fieldset|address|hr)$/
const mostListIndents = 8

const isHidden = ({ name, attributes }: Element) => unseen.test(name) || 'hidden' in attributes
const holdsBlock = (node: Node): node is Element =>
  isElement(node) && (blockLevel.test(node.name) || node.children.some(holdsBlock))

function inlineText(node: Node): string {
  if (!isElement(node)) return node.replace(/\s+/g, ' ')
  if (isHidden(node)) return ''
  const { href = '', alt = '' } = node.attributes
  if (node.name === 'br') return '\n'
  if (node.name === 'img') return alt.trim() && `[Image: ${inlineText(alt).trim()}]`

  const text = node.children.map(inlineText).join('')
  // Run together, 10 and a raised 3 would read as 103.
  if (node.name === 'sup' && /^[-−]?\d+$/.test(text)) return `^${text}`
  const showsAddress = /^https?:/i.test(href) && text.trim() && !href.includes(text.trim())
  return showsAddress ? `${text} (${href})` : text
}

function paragraphOf(nodes: Node[]): string {
  const lines = nodes.map(inlineText).join('').replace(/ +/g, ' ').split('\n')
  return lines
    .map((line) => line.trim())
    .join('\n')
    .trim()
}

function listOf(list: Element, place: Place): string {
  const inner = { ...place, listDepth: place.listDepth + 1 }
  let number = Number.parseInt(list.attributes.start ?? '', 10) || 1
  const items = list.children.map((child) => {
    const text = blocksOf([child], inner).join('\n')
    if (!text || !isElement(child) || child.name !== 'li') return text
    const marker = list.name === 'ol' ? `${number++}. ` : '- '
    const indent = place.listDepth < mostListIndents ? ' '.repeat(marker.length) : ''
    return marker + text.replaceAll('\n', `\n${indent}`)
  })
  return items.filter(Boolean).join('\n')
}

const spanOf = (value = '') => Math.min(Math.max(Number.parseInt(value, 10) || 1, 1), 1000)

function tableOf(table: Element, place: Place): string[] {
  const rows = findAll(table, 'tr').map((row) => findAll(row, 'td', 'th'))
  // Mail and old pages are laid out with tables, which hold the real ones.
  const isLayout = rows.length < 2 || rows.every((cells) => cells.length < 2)
  if (isLayout && !place.inCell && !rows.flat().some(({ name }) => name === 'th')) {
    return blocksOf(table.children, place)
  }

  const cellOf = ({ children, attributes }: Element) => ({
    text: blocksOf(children, { ...place, inCell: true }).join('\n'),
    columns: spanOf(attributes.colspan),
    rows: spanOf(attributes.rowspan),
  })
  const cells = rows.map((row) => row.map(cellOf))
  const captions = table.children.filter((child) => isElement(child) && child.name === 'caption')
  const caption = blocksOf(captions, place)
  // Markdown has no table inside a table.
  if (place.inCell) {
    return [...caption, ...cells.map((row) => row.map(({ text }) => text).join('; '))]
  }

  const grid = layOutGrid(cells)
  const text = tableText(grid)
  place.spent.cells += grid.reduce((count, row) => count + row.length, 0)
  place.spent.chars += text.length
  checkCellCount(place.spent.cells)
  checkTextLength(place.spent.chars)
  return [...caption, text]
}

function blocksOfElement(element: Element, place: Place): string[] {
  const { name, children } = element
  if (isHidden(element)) return []
  if (name === 'table') return tableOf(element, place)
  if (name === 'ul' || name === 'ol') return [listOf(element, place)]
  if (name === 'pre') {
    const code = textOf(element)
      .replace(/^\r?\n/, '')
      .trimEnd()
    return [place.inCell || !code ? code : `\`\`\`\n${code}\n\`\`\``]
  }

  const blocks = blocksOf(children, place)
  if (place.inCell || blocks.length === 0) return blocks
  if (name === 'blockquote') return [blocks.join('\n\n').replace(/^(?!>)/gm, '> ')]
  const level = Number(/^h([1-6])$/.exec(name)?.[1])
  return level ? [`${'#'.repeat(level)} ${blocks.join(' ').replaceAll('\n', ' ')}`] : blocks
}

function blocksOf(nodes: Node[], place: Place): string[] {
  const blocks: string[][] = []
  let inline: Node[] = []
  for (const node of nodes) {
    if (holdsBlock(node)) {
      blocks.push([paragraphOf(inline)], blocksOfElement(node, place))
      inline = []
    } else inline.push(node)
  }
  return [...blocks.flat(), paragraphOf(inline)].filter(Boolean)
}

/** Keeps what tells a model how a page is built: headings, lists, tables, quotes and code. */
export function markdownOf(nodes: Node[]): string {
  const place = { inCell: false, listDepth: 0, spent: { cells: 0, chars: 0 } }
  return blocksOf(nodes, place).join('\n\n')
}

export function titleOf(page: Element): string {
  const [titleElement] = findAll(page, 'title', 'svg').filter(({ name }) => name === 'title')
  return paragraphOf(titleElement?.children ?? [])
}

export function htmlToMarkdown(html: string): string {
  const page = parseHtml(html)
  const text = markdownOf(page.children)
  const title = titleOf(page)
  return text && !text.includes(title) ? `# ${title}\n\n${text}` : text
}
