import { type FieldError, invalidInput, limits, RetinueError } from '../kernel/index.ts'
import { faultOfSchema } from '../tools/index.ts'
import { schemaOf } from './parameters.ts'
import { placeholdersOf } from './placeholders/schema.ts'
import type { OperationInput, Output, Parameter } from './schema.ts'

export function* parameterFaults(
  parameters: Parameter[],
  list = 'parameters',
): Generator<FieldError> {
  for (const [index, parameter] of parameters.entries()) {
    const field = `${list}.${index}`
    if (parameters.findIndex(({ name }) => name === parameter.name) < index) {
      yield { field: `${field}.name`, message: `Two parameters are named ${parameter.name}.` }
    }
    if (parameter.type === 'enum' && !parameter.values?.length) {
      yield { field: `${field}.values`, message: 'List the values to choose from.' }
      continue
    }
    const [issue] = schemaOf(parameter).nullish().safeParse(parameter.default).error?.issues ?? []
    if (issue) yield { field: `${field}.default`, message: issue.message }
  }
}

function* templateFaults({ template, parameters }: OperationInput): Generator<FieldError> {
  for (const placeholder of placeholdersOf(template)) {
    if (parameters.some(({ name }) => name === placeholder)) continue
    yield { field: 'template', message: `{{${placeholder}}} is not a parameter. Add it as one.` }
  }
}

function faultOfOutput({ type, schema }: Output): string | undefined {
  if (!schema) return undefined
  if (type === 'text' || type === 'boolean') return `A ${type} output takes no schema.`
  if (type === 'structured' && (schema.type ?? 'object') !== 'object') {
    return 'A structured output is an object. For an array, choose the list type.'
  }
  return faultOfSchema(schema)
}

/** Refuses an operation that could not run as written, naming every fault. */
export function checkOperation(operation: OperationInput): void {
  if (Buffer.byteLength(JSON.stringify(operation.output)) > limits.outputSchemaBytes) {
    const kilobytes = limits.outputSchemaBytes / 1024
    throw new RetinueError('too_large', `An output schema may be ${kilobytes} KB at most.`)
  }
  const faults = [...parameterFaults(operation.parameters), ...templateFaults(operation)]
  const outputFault = faultOfOutput(operation.output)
  if (outputFault) faults.push({ field: 'output.schema', message: outputFault })
  if (faults.length > 0) throw invalidInput(faults)
}
