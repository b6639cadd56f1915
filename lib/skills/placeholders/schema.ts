import type { SkillWarning } from '../library/schema.ts'
import type { OperationInput } from '../schema.ts'

/** `{{name}}` in a template. The editor highlights by the rule that the server fills by. */
export const placeholder = /\{\{\s*([a-zA-Z]\w*)\s*\}\}/g

export const placeholdersOf = (template: string) =>
  new Set(Array.from(template.matchAll(placeholder), ([, name = '']) => name))

const mostMalformed = 10
const doubleBraces = /\{\{[^{}"\n]{0,80}\}\}/g
const singleBraces = /\{\s?([a-zA-Z]\w{0,63})\s?\}/g

/** What would run, but not as its author meant. Braces are legal text, so none of it is refused. */
export function templateWarnings(
  skill: Pick<OperationInput, 'template' | 'parameters'>,
): SkillWarning[] {
  const { template, parameters } = skill
  const names = parameters.map(({ name }) => name)
  const used = placeholdersOf(template)
  const literal = template.replace(placeholder, '\n')

  const malformed = Array.from(
    new Set(literal.match(doubleBraces)),
    (text) =>
      `${text} is not a placeholder, and is sent as it stands. Name a parameter with letters, digits and underscores.`,
  )
  const inSingleBraces = new Set(Array.from(literal.matchAll(singleBraces), ([, name]) => name))
  const halved = names
    .filter((name) => inSingleBraces.has(name))
    .map((name) => `{${name}} is sent as it stands. To fill it in, write {{${name}}}.`)

  const unused = names.flatMap((name, index) => {
    const message = `The prompt never uses ${name}. Add {{${name}}} to it, or remove the parameter.`
    return used.has(name) ? [] : { field: `parameters.${index}.name`, message }
  })
  const ofTemplate = [...malformed.slice(0, mostMalformed), ...halved]
  return [...ofTemplate.map((message) => ({ field: 'template', message })), ...unused]
}
