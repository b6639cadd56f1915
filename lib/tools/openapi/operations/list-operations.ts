import { limits, RetinueError } from '../../../kernel/index.ts'
import { type JsonObject, objectOf, textOf } from '../../json-object.ts'
import { resolved, type Spec } from '../document/spec.ts'

/** An operation as the spec has it, with the path item that holds it. */
export type Operation = { method: string; path: string; fields: JsonObject; item: JsonObject }

const methods = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch']
const unsupported = ['trace', 'query', 'additionalOperations']

export const labelOf = ({ method, path }: Operation) => `${method} ${path.slice(0, 200)}`

function operationsAt(spec: Spec, path: string, item: JsonObject): Operation[] {
  const keys = Object.keys(item)
  spec.spend(keys.length)
  for (const key of unsupported.filter((name) => name in item)) {
    spec.warn(`"${key}" of ${path.slice(0, 200)} is left out: tools do not send such requests.`)
  }
  return keys
    .filter((key) => methods.includes(key.toLowerCase()))
    .map((key) => ({
      method: key.toUpperCase(),
      path,
      item,
      fields: resolved(spec, item[key]) ?? {},
    }))
}

/** Those under `paths`. Webhooks and callbacks are calls that the API makes, not takes. */
export function listOperations(spec: Spec): Operation[] {
  const operations: Operation[] = []
  for (const [path, item] of Object.entries(resolved(spec, spec.root.paths) ?? {})) {
    if (path.startsWith('x-')) continue
    if (path.length > limits.specPathChars) {
      const message = `A path may have ${limits.specPathChars} characters. Shorten ${path.slice(0, 60)}….`
      throw new RetinueError('too_large', message)
    }
    operations.push(...operationsAt(spec, path, objectOf(resolved(spec, item))))
    if (operations.length > limits.operationsPerEntry) {
      throw new RetinueError(
        'too_large',
        `A spec may have ${limits.operationsPerEntry} operations. Split it, and register each part.`,
      )
    }
  }
  if (operations.length > 0) return operations
  const reasons = spec.warnings().slice(0, 3)
  throw new RetinueError(
    'invalid_input',
    ['The spec has no operations under "paths", so it gives no tools.', ...reasons].join(' '),
  )
}

export const idOf = ({ fields }: Operation) => textOf(fields.operationId).trim().slice(0, 300)
