import { tableText } from '../markup/table-text.ts'
import { type Element, findAll, localName } from '../markup/tree.ts'
import { checkPageCount } from '../refusals.ts'
import { chartText } from './chart-text.ts'
import { lineOf, linesOf } from './drawing-text.ts'
import { type Parts, relationIdOf, relationsOf, takePart } from './parts.ts'

const presentation = 'ppt/presentation.xml'
const titles = ['title', 'ctrTitle']
/** What repeats on every slide. */
const furniture = ['sldNum', 'dt', 'ftr', 'hdr', 'sldImg']

/** The part that a shape plays in its layout. A placeholder of no type holds the slide's content. */
function roleOf(shape: Element): string {
  const [placeholder] = findAll(shape, 'ph')
  return placeholder ? (placeholder.attributes.type ?? 'content') : 'none'
}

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

function readSlide(parts: Parts, path: string): { title: string; blocks: string[] } {
  const shapes = findAll(takePart(parts, path), 'sp', 'tbl')
  const isTitle = (shape: Element) => titles.includes(roleOf(shape))
  const blocks = shapes
    .filter((shape) => !isTitle(shape) && !furniture.includes(roleOf(shape)))
    .map((shape) => (localName(shape.name) === 'tbl' ? tableText(gridOf(shape)) : shapeText(shape)))

  const notes: string[] = []
  for (const { type, path: target } of relationsOf(parts, path)) {
    if (!parts.has(target)) continue
    if (type === 'chart') blocks.push(chartText(takePart(parts, target)))
    if (type === 'diagramData') blocks.push(linesOf(takePart(parts, target)).join('\n'))
    if (type === 'notesSlide') notes.push(...readNotes(takePart(parts, target)))
  }
  if (notes.length > 0) blocks.push(`Speaker notes: ${notes.join('\n')}`)
  return {
    title: shapes.filter(isTitle).flatMap(linesOf).join(' '),
    blocks: blocks.filter(Boolean),
  }
}

const readNotes = (page: Element) =>
  findAll(page, 'sp')
    .filter((shape) => !furniture.includes(roleOf(shape)))
    .flatMap(linesOf)

/** The slides in the order in which they are shown, which is not that of their files' names. */
export function readPptx(parts: Parts): string[] {
  const paths = new Map(relationsOf(parts, presentation).map(({ id, path }) => [id, path]))
  const [list] = findAll(takePart(parts, presentation), 'sldIdLst')
  const ids = list ? findAll(list, 'sldId') : []
  checkPageCount(ids.length)

  const slides = ids.map((id) => readSlide(parts, paths.get(relationIdOf(id)) ?? ''))
  if (slides.every(({ title, blocks }) => !title && blocks.length === 0)) return []
  return slides.map(({ title, blocks }, index) =>
    [`## Slide ${index + 1}${title && `: ${title}`}`, ...blocks].join('\n\n'),
  )
}
