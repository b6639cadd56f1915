import type { OperationInput, Output, Parameter } from '../../../lib/skills/schema.ts'
import { tidyParameters } from '../parameters/tidy-parameters.ts'
import { fieldsOf, type OutputField, schemaOf } from './output-fields.ts'

export type SkillForm = Pick<
  OperationInput,
  'name' | 'description' | 'template' | 'invocableBy'
> & {
  displayName: string
  parameters: Parameter[]
  outputType: Output['type']
  /** Missing where the saved schema says more than rows can. It is then kept as it is. */
  outputFields: OutputField[] | undefined
}

export function formOf(skill: OperationInput): SkillForm {
  const { name, description, template, invocableBy, output } = skill
  return {
    name,
    description,
    template,
    invocableBy,
    displayName: skill.displayName ?? '',
    parameters: skill.parameters,
    outputType: output.type,
    outputFields: output.type === 'structured' ? fieldsOf(output.schema) : [],
  }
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
    parameters: tidyParameters(form.parameters),
    output: outputOf(form, saved.output),
  }
}
