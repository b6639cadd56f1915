import type { OperationInput, Output, Parameter } from '../../../lib/skills/schema.ts'
import { fieldsOf, type OutputField, schemaOf } from './output-fields.ts'

/** A parameter as it is typed: the default as text, and the choices one to a line. */
export type ParameterRow = Pick<Parameter, 'name' | 'type' | 'required'> & {
  description: string
  default: string
  values: string
}

export type SkillForm = Pick<
  OperationInput,
  'name' | 'description' | 'template' | 'invocableBy'
> & {
  displayName: string
  parameters: ParameterRow[]
  outputType: Output['type']
  /** Missing where the saved schema says more than rows can. It is then kept as it is. */
  outputFields: OutputField[] | undefined
}

export const choicesOf = (row: ParameterRow) =>
  [...new Set(row.values.split('\n').map((line) => line.trim()))].filter(Boolean)

export function formOf(skill: OperationInput): SkillForm {
  const { name, description, template, invocableBy, output } = skill
  return {
    name,
    description,
    template,
    invocableBy,
    displayName: skill.displayName ?? '',
    parameters: skill.parameters.map((parameter) => ({
      ...parameter,
      description: parameter.description ?? '',
      default: String(parameter.default ?? ''),
      values: parameter.values?.join('\n') ?? '',
    })),
    outputType: output.type,
    outputFields: output.type === 'structured' ? fieldsOf(output.schema) : [],
  }
}

function defaultOf({ type, default: text }: ParameterRow) {
  if (text === '') return undefined
  if (type === 'integer') return Number(text)
  return type === 'boolean' ? text === 'true' : text
}

function outputOf({ outputType: type, outputFields }: SkillForm, saved: Output): Output {
  const schema = type === saved.type ? saved.schema : undefined
  if (type !== 'structured' || !outputFields) return { type, schema }
  return { type, schema: schemaOf(outputFields, schema) }
}

export function skillOf(form: SkillForm, saved: OperationInput): OperationInput {
  const { name, description, template, invocableBy } = form
  return {
    name,
    description,
    template,
    invocableBy,
    displayName: form.displayName.trim() || undefined,
    parameters: form.parameters.map((row) => ({
      ...row,
      description: row.description || undefined,
      default: defaultOf(row),
      values: row.type === 'enum' ? choicesOf(row) : undefined,
    })),
    output: outputOf(form, saved.output),
  }
}
