import { markdownTable } from '../knowledge/index.ts'

const mostLevels = 6
/** Longer texts are easier to read under their labels than in a column. */
const longestCell = 120

const hasParts = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0

function showPlain(value: unknown): string {
  if (typeof value === 'string') return value
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (typeof value === 'number' || hasParts(value)) return JSON.stringify(value)
  return 'None'
}

const titleOf = (field: string) =>
  field.replaceAll('_', ' ').replace(/^\p{Ll}/u, (first) => first.toUpperCase())

const labelOf = (field: string) => `**${titleOf(field)}:** `

/** The lines of a table, if the value is a list of objects that have the same short fields. */
function tableOf(value: object): string[] | undefined {
  if (!Array.isArray(value) || !value.every((item) => hasParts(item) && !Array.isArray(item)))
    return
  const fields = Object.keys(value[0])
  const fits = (cell: unknown) =>
    cell !== undefined && !hasParts(cell) && showPlain(cell).length <= longestCell
  const isRow = (item: Record<string, unknown>) =>
    Object.keys(item).length === fields.length && fields.every((field) => fits(item[field]))
  if (fields.length < 2 || !value.every(isRow)) return

  const rows = value.map((item) => fields.map((field) => showPlain(item[field])))
  return markdownTable([fields.map(titleOf), ...rows]).split('\n')
}

function bulletsOf(value: object, level: number): string[] {
  const indent = '  '.repeat(level)
  const table = tableOf(value)?.map((line) => indent + line)
  if (table) return level === 0 ? table : ['', ...table, '']
  return Object.entries(value).flatMap(([field, item]) => {
    const isNested = hasParts(item) && level + 1 < mostLevels
    const position = isNested ? `**${Number(field) + 1}**` : ''
    const bullet = `${indent}- ${Array.isArray(value) ? position : labelOf(field)}`
    if (isNested) return [bullet.trimEnd(), ...bulletsOf(item, level + 1)]
    return bullet + showPlain(item).replaceAll('\n', `\n${indent}  `)
  })
}

/** An output of any shape as Markdown for people to read. */
export const showOutput = (output: unknown) =>
  hasParts(output) ? bulletsOf(output, 0).join('\n').trimEnd() : showPlain(output)
