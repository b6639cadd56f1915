import { markdownTable } from '../knowledge/index.ts'

const mostLevels = 6
const firstHeadingLevel = 3
const lastHeadingLevel = 5
/** A longer text is easier to read under a heading than in a column or a bullet. */
const longestLine = 400

const hasParts = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0

const isRecord = (value: unknown): value is object => hasParts(value) && !Array.isArray(value)

function showPlain(value: unknown): string {
  if (typeof value === 'string') return value
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (typeof value === 'number' || hasParts(value)) return JSON.stringify(value)
  return 'None'
}

const titleOf = (field: string) =>
  field.replaceAll('_', ' ').replace(/^\p{Ll}/u, (first) => first.toUpperCase())

function bulletsOf(value: object, level = 0): string[] {
  const indent = '  '.repeat(level)
  return Object.entries(value).flatMap(([field, item]) => {
    const isNested = hasParts(item) && level + 1 < mostLevels
    const position = isNested ? `**${Number(field) + 1}**` : ''
    const bullet = `${indent}- ${Array.isArray(value) ? position : `**${titleOf(field)}:** `}`
    if (isNested) return [bullet.trimEnd(), ...bulletsOf(item, level + 1)]
    return bullet + showPlain(item).replaceAll('\n', `\n${indent}  `)
  })
}

function showCell(value: unknown): string {
  if (Array.isArray(value)) return value.map(showCell).join('\n')
  return value === undefined || value === null ? '' : showPlain(value)
}

/** A short list, such as of names, fits too. */
function fitsCell(value: unknown): boolean {
  const isFlat = Array.isArray(value) ? !value.some(hasParts) : !hasParts(value)
  return isFlat && showCell(value).length <= longestLine
}

/** Undefined unless the items are flat objects with much the same fields. */
function tableOf(items: unknown[]): string | undefined {
  if (!items.every(isRecord)) return undefined
  const rows = items.map((item) => new Map<string, unknown>(Object.entries(item)))
  const values = rows.flatMap((row) => [...row.values()])
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))]
  const isSparse = values.length * 4 < columns.length * rows.length
  if (isSparse || !values.every(fitsCell)) return undefined

  const cells = rows.map((row) => columns.map((column) => showCell(row.get(column))))
  // A column's name is data, which a download or the next step must get as it is.
  return markdownTable([columns, ...cells])
}

const needsHeading = (value: unknown) =>
  hasParts(value) ||
  (typeof value === 'string' && (value.includes('\n') || value.length > longestLine))

function blocksOf(value: unknown, level: number): string[] {
  if (!hasParts(value)) return [showPlain(value)]
  const table = Array.isArray(value) ? tableOf(value) : undefined
  if (table) return [table]
  const isPlainList = Array.isArray(value) && !value.every(isRecord)
  if (isPlainList || level > lastHeadingLevel) return [bulletsOf(value).join('\n')]

  // Short fields come first, as they would seem to belong to any heading before them.
  const fields = Object.entries(value)
  const short = Object.fromEntries(fields.filter(([, item]) => !needsHeading(item)))
  const sections = fields
    .filter(([, item]) => needsHeading(item))
    .flatMap(([field, item]) => [
      `${'#'.repeat(level)} ${Array.isArray(value) ? Number(field) + 1 : titleOf(field)}`,
      ...blocksOf(item, level + 1),
    ])
  return [bulletsOf(short).join('\n'), ...sections].filter(Boolean)
}

/** An output of any shape as Markdown for people to read. */
export const showOutput = (output: unknown) => blocksOf(output, firstHeadingLevel).join('\n\n')
