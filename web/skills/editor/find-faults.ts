import type * as z from 'zod'
import type { FieldError } from '../../../lib/kernel/index.ts'
import { OperationInput, type Parameter } from '../../../lib/skills/schema.ts'
import { shapeFaults, shapeOf } from './output/output-form.ts'
import type { SkillForm } from './skill-form.ts'
import { mismatchesOf } from './template/read-template.ts'

function* parameterFaults(parameters: Parameter[]): Generator<FieldError> {
  for (const [index, { name, type, values, default: usual }] of parameters.entries()) {
    const path = `parameters.${index}`
    if (parameters.findIndex((other) => other.name === name) < index) {
      yield { field: `${path}.name`, message: 'Two parameters have this name.' }
    }
    if (type === 'enum' && !values?.length) {
      yield { field: `${path}.values`, message: 'List the values to choose from.' }
    }
    if (typeof usual === 'number' && !Number.isSafeInteger(usual)) {
      yield { field: `${path}.default`, message: 'Give a whole number.' }
    }
  }
}

const inPlainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== 'too_big') return undefined
  const unit = issue.origin === 'string' ? 'characters' : 'entries'
  return `Use at most ${issue.maximum.toLocaleString('en')} ${unit}.`
}

function schemaFaults(operation: OperationInput): FieldError[] {
  const { error } = OperationInput.safeParse(operation, { error: inPlainWords })
  return (error?.issues ?? []).map(({ path, message }) => ({
    // The choices of a parameter share one field.
    field: path.slice(0, 3).join('.'),
    message,
  }))
}

/** What can be seen to be wrong without asking the server, which still has the last word. */
export function findFaults(form: SkillForm, operation: OperationInput): FieldError[] {
  const shape = shapeOf(form.output)
  const unknown = mismatchesOf(form).unknown.map((name) => ({
    field: 'parameters',
    message: `{{${name}}} is not a parameter yet.`,
  }))
  return [
    ...schemaFaults(operation),
    ...unknown,
    ...parameterFaults(operation.parameters),
    ...(shape ? shapeFaults(shape, 'output') : []),
  ]
}
