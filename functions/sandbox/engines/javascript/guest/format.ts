/** How `console.log` shows values: as Node does, but always on one line. */
export function guestFormat() {
  const deepest = 6
  const shownFrames = 8

  function showError(error: Error) {
    const frames = (error.stack ?? '').split('\n').filter((frame) => /[( ]\//.test(frame))
    return [`${error.name}: ${error.message}`, ...frames.slice(0, shownFrames)].join('\n')
  }

  function showObject(value: object, within: object[]): string {
    const show = (inner: unknown) => showValue(inner, [...within, value])
    const list = (items: string[], [open, close]: string) =>
      items.length > 0 ? `${open} ${items.join(', ')} ${close}` : `${open}${close}`

    if (Array.isArray(value)) return list(value.map(show), '[]')
    if (value instanceof Uint8Array) return `Uint8Array ${list([...value].map(show), '[]')}`
    if (value instanceof Set) return `Set(${value.size}) ${list([...value].map(show), '{}')}`
    if (value instanceof Map) {
      const pairs = [...value].map(([key, inner]) => `${show(key)} => ${show(inner)}`)
      return `Map(${value.size}) ${list(pairs, '{}')}`
    }
    const fields = Object.entries(value).map(
      ([key, inner]) => `${/^[a-z_$][\w$]*$/i.test(key) ? key : show(key)}: ${show(inner)}`,
    )
    return list(fields, '{}')
  }

  function showValue(value: unknown, within: object[]): string {
    if (typeof value === 'string') return `'${JSON.stringify(value).slice(1, -1)}'`
    if (typeof value === 'bigint') return `${value}n`
    if (typeof value === 'function') return `[Function: ${value.name || 'anonymous'}]`
    if (typeof value !== 'object' || value === null || value instanceof RegExp) return String(value)
    if (value instanceof Error) return showError(value)
    if (value instanceof Date) return value.toJSON() ?? 'Invalid Date'
    if (value instanceof Promise) return 'Promise { … }'
    if (within.includes(value)) return '[Circular]'
    return within.length > deepest ? '[Object]' : showObject(value, within)
  }

  const inspect = (value: unknown) => showValue(value, [])
  const plain = (value: unknown) => (typeof value === 'string' ? value : inspect(value))

  function format(...values: unknown[]): string {
    const [first, ...rest] = values
    if (typeof first !== 'string' || rest.length === 0) return values.map(plain).join(' ')
    const filled = first.replace(/%[sdifjoO%]/g, (mark) => {
      if (mark === '%%') return '%'
      if (rest.length === 0) return mark
      return mark === '%j' ? JSON.stringify(rest.shift()) : plain(rest.shift())
    })
    return [filled, ...rest.map(plain)].join(' ')
  }

  return { format, inspect }
}
