import type { Host } from './host.ts'

type Part = { value: string }

/** QuickJS has no `Intl`, so formatting and collating are done outside. Gives the `Intl` global. */
export function guestLocales(host: Host) {
  const formatter = (call: 'numberParts' | 'dateParts') =>
    // Not an arrow, since it is called with `new` as well as without.
    function Format(locale: string | null = null, options: object | null = null) {
      const formatToParts = (value: unknown = Date.now()): Part[] =>
        host(call, Number(value), locale, options)
      const format = (value?: unknown) =>
        formatToParts(value)
          .map((part) => part.value)
          .join('')
      return { format, formatToParts }
    }
  const NumberFormat = formatter('numberParts')

  function showNumber(this: number, locale?: string, options?: object) {
    return Number.isFinite(this) ? NumberFormat(locale, options).format(this) : String(this)
  }
  Object.assign(Number.prototype, { toLocaleString: showNumber })

  function localeCompare(this: string, other: string, locale?: string, options?: object) {
    return host('compare', this, other, locale ?? null, options ?? null)
  }
  Object.assign(String.prototype, { localeCompare })

  for (const method of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'] as const) {
    function showDate(this: Date, locale: string | null = null, options: object | null = null) {
      const time = this.getTime()
      return Number.isNaN(time) ? 'Invalid Date' : host('showDate', method, time, locale, options)
    }
    Object.assign(Date.prototype, { [method]: showDate })
  }
  return { NumberFormat, DateTimeFormat: formatter('dateParts') }
}
