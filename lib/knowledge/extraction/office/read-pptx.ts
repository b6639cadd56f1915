import { tableText } from '../markup/table-text.ts'
import { type Element, findAll, localName, textOf } from '../markup/tree.ts'
import { checkCellCount, checkPageCount } from '../refusals.ts'
import { type Parts, relationsOf, takePart } from './parts.ts'

const presentation = 'ppt/presentation.xml'
const titles = ['title', 'ctrTitle']
/** What repeats on every slide. */
const furniture = ['sldNum', 'dt', 'ftr', 'hdr', 'sldImg']

/** The part that a shape plays in its layout. A placeholder of no type holds the slide's content. */
function roleOf(shape: Element): string {
  const [placeholder] = findAll(shape, 'ph')
  return placeholder ? (placeholder.attributes.type ?? 'content') : 'none'
}

const lineOf = (paragraph: Element) =>
  findAll(paragraph, 't', 'br')
    .map((run) => (localName(run.name) === 'br' ? ' ' : textOf(run)))
    .join('')
    .trim()

const linesOf = (parent: Element) => findAll(parent, 'p').map(lineOf).filter(Boolean)

function shapeText(shape: Element): string {
  const isContent = roleOf(shape) === 'content'
  const lines = findAll(shape, 'p').map((paragraph) => {
    const line = lineOf(paragraph)
    const has = (...names: string[]) => findAll(paragraph, ...names).length > 0
    const isItem = has('buChar', 'buAutoNum') || (isContent && !has('buNone'))
    const level = Number(findAll(paragraph, 'pPr')[0]?.attributes.lvl) || 0
    return line && isItem ? `${'  '.repeat(Math.min(Math.abs(level), 8))}- ${line}` : line
  })
  return lines.filter(Boolean).join('\n')
}

const gridOf = (table: Element) =>
  findAll(table, 'tr').map((row) => findAll(row, 'tc').map((cell) => linesOf(cell).join('\n')))

/** The values that a chart keeps of its sheet: a row for each category, a column for each series. */
function chartText(chart: Element): string {
  const series = findAll(chart, 'ser')
  const pointsOf = (one: Element, ...names: string[]) => {
    const points = findAll(one, ...names).flatMap((data) => findAll(data, 'pt'))
    return new Map(points.reverse().map((point) => [point.attributes.idx, textOf(point).trim()]))
  }
  const names = series.map((one) => [...pointsOf(one, 'tx').values()].join(' '))
  const values = series.map((one) => pointsOf(one, 'val', 'yVal'))
  const categories = series[0] ? [...pointsOf(series[0], 'cat', 'xVal')].reverse() : []
  checkCellCount(categories.length * series.length)
  const rows = categories.map(([at, name]) => [name, ...values.map((one) => one.get(at) ?? '')])
  const title = findAll(chart, 'title').flatMap(linesOf).join(', ')
  return `Chart: ${title}\n\n${tableText([['Category', ...names], ...rows])}`
}

function readSlide(parts: Parts, path: string): { title: string; blocks: string[] } {
  const shapes = findAll(takePart(parts, path), 'sp', 'tbl')
  const isTitle = (shape: Element) => titles.includes(roleOf(shape))
  const blocks = shapes
    .filter((shape) => !isTitle(shape) && !furniture.includes(roleOf(shape)))
    .map((shape) => (localName(shape.name) === 'tbl' ? tableText(gridOf(shape)) : shapeText(shape)))

  for (const { type, path: target } of relationsOf(parts, path)) {
    if (!parts.has(target)) continue
    if (type === 'chart') blocks.push(chartText(takePart(parts, target)))
    if (type === 'diagramData') blocks.push(linesOf(takePart(parts, target)).join('\n'))
    if (type !== 'notesSlide') continue
    const notes = readNotes(takePart(parts, target))
    if (notes) blocks.push(`Speaker notes: ${notes}`)
  }
  return {
    title: shapes.filter(isTitle).flatMap(linesOf).join(' '),
    blocks: blocks.filter(Boolean),
  }
}

const readNotes = (page: Element) =>
  findAll(page, 'sp')
    .filter((shape) => !furniture.includes(roleOf(shape)))
    .flatMap(linesOf)
    .join('\n')

/** The slides in the order in which they are shown, which is not that of their files' names. */
export function readPptx(parts: Parts): string[] {
  const paths = new Map(relationsOf(parts, presentation).map(({ id, path }) => [id, path]))
  const [list] = findAll(takePart(parts, presentation), 'sldIdLst')
  const ids = list ? findAll(list, 'sldId') : []
  checkPageCount(ids.length)

  const slides = ids.map(({ attributes }) => {
    const [, id = ''] = Object.entries(attributes).find(([name]) => name.endsWith(':id')) ?? []
    return readSlide(parts, paths.get(id) ?? '')
  })
  if (slides.every(({ title, blocks }) => !title && blocks.length === 0)) return []
  return slides.map(({ title, blocks }, index) =>
    [`## Slide ${index + 1}${title && `: ${title}`}`, ...blocks].join('\n\n'),
  )
}
