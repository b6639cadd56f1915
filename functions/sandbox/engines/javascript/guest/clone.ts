/** `structuredClone`, which QuickJS lacks. */
export function guestClone() {
  function copy(value: unknown, copies: Map<object, unknown>): unknown {
    if (typeof value === 'function') throw new TypeError('A function could not be cloned.')
    if (typeof value !== 'object' || value === null) return value
    if (copies.has(value)) return copies.get(value)
    if (value instanceof Date) return new Date(value)
    if (value instanceof RegExp) return new RegExp(value)
    if (value instanceof ArrayBuffer) return value.slice(0)
    if (ArrayBuffer.isView(value)) return (value as Uint8Array).slice()

    // It is known before it is filled, as a value may hold itself.
    const known = <Empty>(empty: Empty) => copies.set(value, empty).get(value) as Empty
    const inner = (each: unknown) => copy(each, copies)
    if (value instanceof Map) {
      const map = known(new Map())
      for (const [key, each] of value) map.set(inner(key), inner(each))
      return map
    }
    if (value instanceof Set) {
      const set = known(new Set())
      for (const each of value) set.add(inner(each))
      return set
    }
    const object = known(Array.isArray(value) ? [] : {})
    for (const [key, each] of Object.entries(value)) Reflect.set(object, key, inner(each))
    return object
  }
  return { structuredClone: (value: unknown) => copy(value, new Map()) }
}
