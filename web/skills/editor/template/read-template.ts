import { placeholder, placeholdersOf } from '../../../../lib/skills/placeholders/schema.ts'
import { type OperationInput, Parameter } from '../../../../lib/skills/schema.ts'

/** A stretch of a template. One with a `name` is a placeholder. */
export type Piece = { start: number; text: string; name?: string }

export function piecesOf(template: string): Piece[] {
  const pieces: Piece[] = []
  let start = 0
  for (const { 0: text, 1: name, index } of template.matchAll(placeholder)) {
    if (index > start) pieces.push({ start, text: template.slice(start, index) })
    pieces.push({ start: index, text, name })
    start = index + text.length
  }
  if (start < template.length) pieces.push({ start, text: template.slice(start) })
  return pieces
}

export const isParameterName = (name: string) => Parameter.shape.name.safeParse(name).success

/** The names that can stand in a placeholder. One that is still being typed may not. */
export const namesOf = (parameters: Parameter[]) =>
  [...new Set(parameters.map(({ name }) => name))].filter(isParameterName)

/** Where the template and the parameters disagree. */
export function mismatchesOf(skill: Pick<OperationInput, 'template' | 'parameters'>) {
  const used = placeholdersOf(skill.template)
  const declared = new Set(namesOf(skill.parameters))
  return {
    unknown: [...used].filter((name) => !declared.has(name)),
    unused: [...declared].filter((name) => !used.has(name)),
  }
}

export const renamePlaceholder = (template: string, from: string, to: string) =>
  template.replace(placeholder, (text, name) => (name === from ? `{{${to}}}` : text))

const longestOpening = 80

/** The placeholder that is being typed at the caret, and the stretch that choosing one replaces. */
export function openingAt(template: string, caret: number) {
  const before = template.slice(Math.max(0, caret - longestOpening), caret)
  const [opening, typed] = /\{\{ *([a-zA-Z]\w*)?$/.exec(before) ?? []
  if (!opening) return undefined
  const closing = /^\w* *\}\}/.exec(template.slice(caret, caret + longestOpening))?.[0] ?? ''
  // The caret is only passing through a finished placeholder.
  if (/^\w/.test(closing)) return undefined
  return { typed: typed ?? '', start: caret - opening.length, end: caret + closing.length }
}
