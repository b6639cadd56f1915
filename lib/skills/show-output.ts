const mostLevels = 6

const hasParts = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0

function showPlain(value: unknown): string {
  if (typeof value === 'string') return value
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (typeof value === 'number' || hasParts(value)) return JSON.stringify(value)
  return 'None'
}

const labelOf = (field: string) =>
  `**${field.replaceAll('_', ' ').replace(/^\p{Ll}/u, (first) => first.toUpperCase())}:** `

function bulletsOf(value: object, level: number): string[] {
  const indent = '  '.repeat(level)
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
  hasParts(output) ? bulletsOf(output, 0).join('\n') : showPlain(output)
