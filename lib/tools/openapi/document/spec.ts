import { limits, RetinueError } from '../../../kernel/index.ts'
import { isObject, type JsonObject, ownValue } from '../../json-object.ts'
import { parseDocument } from './parse-document.ts'

const mostWarnings = 20
const longestRefChain = 32

/** A spec that is being read. */
export type Spec = {
  root: JsonObject
  isSwagger: boolean
  warn(message: string): void
  warnings(): string[]
  /** Counts work. References let a small spec describe more than could ever be read. */
  spend(steps: number): void
}

export function openSpec(text: string): Spec {
  const warnings = new Set<string>()
  let hasMoreWarnings = false
  let stepsLeft = limits.specValues
  return {
    ...parseDocument(text),
    warn(message) {
      if (warnings.size < mostWarnings) warnings.add(message)
      else hasMoreWarnings ||= !warnings.has(message)
    },
    warnings: () => [...warnings, ...(hasMoreWarnings ? ['More warnings are not shown.'] : [])],
    spend(steps) {
      stepsLeft -= steps
      if (stepsLeft >= 0) return
      throw new RetinueError(
        'too_large',
        'The spec is too intricate once its references are followed. Keep only the paths that agents need.',
      )
    },
  }
}

function decoded(token: string) {
  try {
    return decodeURIComponent(token)
  } catch {
    return token
  }
}

/** What a `$ref` points at. Another file or address is never fetched. */
export function lookUp(spec: Spec, ref: string): unknown {
  spec.spend(1 + (ref.length >> 6))
  if (!ref.startsWith('#')) {
    const file = ref.split(/[#?]/)[0]?.slice(0, 200)
    spec.warn(
      `The spec refers to ${file}, which is not fetched, so what it describes is left out. Bundle the spec into one file to include it.`,
    )
    return undefined
  }
  let target: unknown = ref.startsWith('#/') ? spec.root : undefined
  for (const token of ref.split('/').slice(1)) {
    const key = decoded(token).replaceAll('~1', '/').replaceAll('~0', '~')
    target = typeof target === 'object' && target !== null ? ownValue(target, key) : undefined
  }
  if (target === undefined) spec.warn(`${ref.slice(0, 200)} is not in the spec, and is left out.`)
  return target
}

/** A parameter, body, response or path item, with its `$ref` followed. Fields beside one win. */
export function resolved(spec: Spec, value: unknown, hops = 0): JsonObject | undefined {
  if (!isObject(value)) return undefined
  if (typeof value.$ref !== 'string') return value
  if (hops === longestRefChain) {
    spec.warn(`${value.$ref.slice(0, 200)} refers to itself, and is left out.`)
    return undefined
  }
  const { $ref, ...beside } = value
  const target = resolved(spec, lookUp(spec, $ref), hops + 1)
  const count = Object.keys(beside).length
  if (count === 0) return target
  spec.spend(count + Object.keys(target ?? {}).length)
  return { ...target, ...beside }
}
