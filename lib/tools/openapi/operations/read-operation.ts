import { listOf, objectOf, textOf } from '../../json-object.ts'
import { resolved, type Spec } from '../document/spec.ts'
import { uniqueNames } from '../document/unique-names.ts'
import { type Argument, writeInputSchema } from '../input-schema/write-input-schema.ts'
import { isConcreteType, isJsonType } from '../media-type.ts'
import type { ApiBinding, ApiParameter } from '../schema.ts'
import type { Operation } from './list-operations.ts'
import { readBody } from './read-body.ts'
import { declaredParameters, readParameters } from './read-parameters.ts'

/** Providers take only such names for arguments, so `filter[name]` becomes `filter_name`. */
const legalName = (name: string) =>
  name
    .replace(/<$/, '_before')
    .replace(/>$/, '_after')
    .split(/[^\w.-]+/)
    .filter(Boolean)
    .join('_')
    .replace(/^__proto__$/, 'proto')
    .slice(0, 52) || 'value'

/** JSON if the operation can answer with it, and otherwise whatever it offers. */
function acceptOf(spec: Spec, { fields }: Operation) {
  const responses = Object.entries(objectOf(fields.responses))
  const offered = spec.isSwagger
    ? listOf(fields.produces ?? spec.root.produces).map(textOf)
    : responses
        .filter(([status]) => /^(2..|default)$/.test(status))
        .flatMap(([, response]) => Object.keys(objectOf(resolved(spec, response)?.content)))
  spec.spend(responses.length + offered.length)
  const types = [...new Set(offered.filter(isConcreteType))]
  return types.find(isJsonType) ?? types.slice(0, 5).join(', ')
}

/** Each parameter is an argument, and the body is one more, so a field of it never hides one. */
export function readOperation(
  spec: Spec,
  operation: Operation,
  options: { credentials: Set<string>; schemaBytes: number },
) {
  const declared = declaredParameters(spec, operation)
  const body = readBody(spec, operation, declared)
  const claim = uniqueNames()
  const taken = new Set(body ? [claim('body')] : [])
  const args: Argument[] = []

  const parameters = readParameters(spec, operation, declared, options.credentials).map(
    ({ schema, isRequired, ...parameter }): ApiParameter => {
      const wanted = legalName(parameter.name)
      const argument = claim(taken.has(wanted) ? `${parameter.in}_${wanted}` : wanted)
      taken.add(argument)
      args.push({ name: argument, schema, isRequired })
      return { ...parameter, argument }
    },
  )

  const accept = acceptOf(spec, operation)
  const { method, path } = operation
  const binding: ApiBinding = { method, path, parameters, ...(accept && { accept }) }
  if (body) {
    const { schema, isRequired, ...sending } = body
    args.push({ name: 'body', schema, isRequired })
    binding.body = { ...sending, argument: 'body' }
  }
  return { binding, inputSchema: writeInputSchema(spec, args, options.schemaBytes) }
}
