import { sha256 } from '../../kernel/index.ts'
import { isObject, listOf } from '../json-object.ts'
import type { SchemaNode } from './map-schema.ts'

const mostDepth = 5

function referredTo(root: SchemaNode, { $ref }: SchemaNode): unknown {
  if (typeof $ref !== 'string' || !$ref.startsWith('#/')) return undefined
  let part: unknown = root
  for (const key of $ref.split('/').slice(1)) part = isObject(part) ? part[key] : undefined
  return part
}

/** The arguments that a schema names, also through references and alternatives. */
export function topLevelOf(root: SchemaNode) {
  const properties = new Map<string, unknown>()
  const required = new Set<unknown>()
  const seen = new Set<unknown>()

  function gather(node: unknown, isBinding: boolean, depth: number) {
    if (!isObject(node) || depth > mostDepth || seen.has(node)) return
    seen.add(node)
    for (const [name, part] of Object.entries(isObject(node.properties) ? node.properties : {})) {
      const earlier = properties.get(name)
      if (earlier === undefined) properties.set(name, part)
      else if (!isBinding) properties.set(name, { anyOf: [earlier, part] })
    }
    if (isBinding) for (const name of listOf(node.required)) required.add(name)
    for (const part of [referredTo(root, node), ...listOf(node.allOf)]) {
      gather(part, isBinding, depth + 1)
    }
    for (const part of [...listOf(node.anyOf), ...listOf(node.oneOf)]) {
      gather(part, false, depth + 1)
    }
  }

  gather(root, true, 0)
  return { properties, required: [...properties.keys()].filter((name) => required.has(name)) }
}

/** Claude refuses a whole request over one argument with a name such as `$filter` or `page[size]`. */
export function aliasOf(name: string): string {
  if (/^[\w.-]{1,64}$/.test(name)) return name
  return `${name.replace(/[^\w.-]/g, '_').slice(0, 58)}_${sha256(name).slice(0, 4)}`
}
