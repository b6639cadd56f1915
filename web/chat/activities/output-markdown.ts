import { humanise } from '../skills/skill-input.ts'

function bulletsOf(value: object, indent: string): string {
  const bullets = Object.entries(value).map(([name, item]) => {
    const label = Array.isArray(value) ? '' : `**${humanise(name)}:** `
    if (typeof item !== 'object' || item === null)
      return `${indent}- ${label}${outputMarkdown(item)}`
    return `${indent}- ${label}\n${bulletsOf(item, `${indent}  `)}`
  })
  return bullets.join('\n')
}

/** A run's output, of whatever shape, as something to read. */
export function outputMarkdown(output: unknown): string {
  if (typeof output === 'boolean') return output ? 'Yes' : 'No'
  if (typeof output === 'object' && output !== null) return bulletsOf(output, '')
  return String(output ?? '')
}
