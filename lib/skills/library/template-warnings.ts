import { placeholdersOf } from '../placeholders/schema.ts'
import type { OperationInput } from '../schema.ts'
import { fillTemplate } from '../template.ts'
import type { SkillWarning } from './schema.ts'

const mostMalformed = 10
const doubleBraces = /\{\{[^{}"\n]{0,80}\}\}/g
const singleBraces = /\{\s?([a-zA-Z]\w{0,63})\s?\}/g

/** What would run, but not as its author meant. Braces are legal text, so none of it is refused. */
export function templateWarnings({ template, parameters }: OperationInput): SkillWarning[] {
  const names = parameters.map(({ name }) => name)
  const used = placeholdersOf(template)
  const literal = fillTemplate(template, new Map([...used].map((name) => [name, '\n'])))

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
