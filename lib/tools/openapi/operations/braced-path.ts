import type { Spec } from '../document/spec.ts'
import { labelOf, type Operation } from './list-operations.ts'
import { declaredParameters, placeOf } from './read-parameters.ts'

/** A whole segment as a web framework's router has it: `:id`, `<id>` or `<int:id>`. */
const routerSegment = /(?<=\/)(?::(\w+)|<(?:\w+:)?(\w+)>)(?=\/|$)/g

/** Specs that are written by hand often have their paths copied from the router. */
export function withBracedPath(spec: Spec, operation: Operation): Operation {
  if (operation.path.search(routerSegment) < 0) return operation
  const declared = new Set(declaredParameters(spec, operation).map(placeOf))

  const path = operation.path.replace(routerSegment, (segment, afterColon, inBrackets) => {
    const name = afterColon ?? inBrackets
    if (declared.has(`path ${name}`)) return `{${name}}`
    spec.warn(`${labelOf(operation)} is sent as it stands. For a parameter, write it in braces.`)
    return segment
  })
  return { ...operation, path }
}
