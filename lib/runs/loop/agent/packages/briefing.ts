import type { VariableState } from '../../../../agents/index.ts'
import type { Package, PackageFile, Parameter } from '../../../../skills/index.ts'
import { readToolName } from './offered.ts'

const section = (heading: string, lines: string[]) =>
  lines.length > 0 ? [heading, ...lines.map((line) => `- ${line}`)].join('\n') : ''

function describeValue({ secret, isSet, value, default: usual }: VariableState): string {
  if (secret)
    return isSet
      ? 'a secret, which you cannot see. Only its scripts get it. Never ask for it.'
      : 'not set.'
  const text = value ?? usual
  return text ? JSON.stringify(text) : 'not set.'
}

const describeVariable = (variable: VariableState) =>
  `${variable.name}: ${describeValue(variable)} ${variable.description ?? ''}`.trim()

function describeInput({ name, type, values, required, default: usual, description }: Parameter) {
  const facts = [
    type === 'enum' ? `one of ${values?.join(', ')}` : type,
    ...(required ? ['required'] : []),
    ...((usual ?? null) === null ? [] : [`by default ${JSON.stringify(usual)}`]),
  ]
  return `${name} (${facts.join('; ')}) ${description ?? ''}`.trim()
}

const describeFile = ({ path, sizeBytes, kind }: PackageFile) =>
  `${path} (${kind}, ${sizeBytes} bytes)`

type Contents = {
  abilities: string
  instructions: string
  files: PackageFile[]
  variables: VariableState[]
}

/** What a model reads when it loads a package. The long parts come last, as it may take pages. */
export function briefingOf(skill: Package, contents: Contents): string {
  const { abilities, instructions, files, variables } = contents
  const parts = [
    `You have loaded the skill ${skill.name}. ${abilities}`,
    section('Its variables, as they are set for you:', variables.map(describeVariable)),
    section(
      'Its inputs. Find them in the task, and ask for a required one that is missing:',
      skill.inputs.map(describeInput),
    ),
    `<instructions>\n${instructions}\n</instructions>`,
    section(`Its files. Read one with ${readToolName} when you need it:`, files.map(describeFile)),
  ]
  return parts.filter(Boolean).join('\n\n')
}
