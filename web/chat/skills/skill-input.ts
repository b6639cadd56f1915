import type { Parameter, SkillInput } from '../../../lib/skills/schema.ts'

/** What a skill's form holds, by parameter name. Blank means not given. */
export type Entries = Map<string, string>

/** `summarise.executive` and `maxWords` as people would write them. */
export function humanise(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[._-]+/g, ' ')
    .toLowerCase()
  return words.charAt(0).toUpperCase() + words.slice(1)
}

export const skillTitle = (skill: { name: string; displayName?: string }) =>
  skill.displayName ?? humanise(skill.name)

export function entryOf(value: unknown): string {
  if (typeof value === 'object' && value !== null && 'text' in value) return String(value.text)
  return String(value ?? '')
}

export function entriesOf(parameters: Parameter[], input: SkillInput = {}): Entries {
  const given = new Map(Object.entries(input))
  return new Map(
    parameters.map(({ name, ...rest }) => [name, entryOf(given.get(name) ?? rest.default)]),
  )
}

function valueFor(type: Parameter['type'], entry: string) {
  if (type === 'document') return { text: entry }
  if (type === 'integer') return Number(entry)
  return type === 'boolean' ? entry === 'true' : entry
}

export function inputOf(parameters: Parameter[], entries: Entries): SkillInput {
  const given = parameters.flatMap(({ name, type }) => {
    const entry = entries.get(name)
    return entry ? [[name, valueFor(type, entry)]] : []
  })
  return Object.fromEntries(given)
}
