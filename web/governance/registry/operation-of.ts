import { separator, serverOf } from '../../../lib/tools/registry/grants/schema.ts'

/** A tool's name without its entry's prefix, for lists that name the entry already. */
export function operationOf(name: string) {
  const server = serverOf(name)
  return server ? name.slice(server.length + separator.length) : name
}
