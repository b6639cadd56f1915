import { invalidInput } from '../../kernel/index.ts'
import type { Discovered } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { CommandBinding, CommandEntryInput, CommandParameter } from './schema.ts'

function propertyOf({ type, description, values }: CommandParameter) {
  const shape = type === 'enum' ? { type: 'string', enum: values } : { type }
  return description ? { ...shape, description } : shape
}

const inputSchemaOf = (parameters: CommandParameter[]) => ({
  type: 'object',
  properties: Object.fromEntries(parameters.map((each) => [each.name, propertyOf(each)])),
  required: parameters.filter(({ required }) => required).map(({ name }) => name),
  additionalProperties: false,
})

/** The operations of a command entry as tools. Refuses a program that the operator does not allow. */
export function discoverCommands(
  { sandbox }: Pick<ToolDeps, 'sandbox'>,
  { program, operations }: Pick<CommandEntryInput, 'program' | 'operations'>,
): Discovered<CommandBinding>[] {
  if (!sandbox.programs.includes(program)) {
    const message = `The operator has not allowed "${program}". Choose another program, or ask them to add it to RETINUE_PROGRAMS.`
    throw invalidInput([{ field: 'program', message }])
  }
  return operations.map(({ name, description, writes, ...binding }) => ({
    key: name,
    title: name,
    description,
    writes,
    inputSchema: inputSchemaOf(binding.parameters),
    binding,
  }))
}
