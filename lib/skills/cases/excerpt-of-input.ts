import type { SkillInput } from '../schema.ts'

const excerptChars = 160

function showValue(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value)
  return 'text' in value ? String(value.text) : '(a file)'
}

/** One line that tells a case from the others. */
export function excerptOfInput(input: SkillInput): string {
  const fields = Object.entries(input).map(
    ([name, value]) => `${name}: ${showValue(value).slice(0, 2 * excerptChars)}`,
  )
  const characters = [...fields.join(' · ').replace(/\s+/g, ' ')]
  const ending = characters.length > excerptChars ? '…' : ''
  return characters.slice(0, excerptChars).join('') + ending
}
