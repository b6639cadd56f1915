import type { OutputUnit } from '@cfworker/json-schema'
import type { ToolArguments } from '../context.ts'
import { isObject } from '../json-object.ts'
import { pathOf, typesOf } from './mismatch.ts'

// Small models write "5" for 5, and null for what they leave out. Only slips with one possible
// meaning are mended. A number for a text is not among them, as 1.10 and 007 have lost digits by now.

type Place = { holder: Record<string, unknown>; key: string }
type Mend = (place: Place, mismatch: OutputUnit) => void

const isHolder = (value: unknown): value is Place['holder'] =>
  isObject(value) || Array.isArray(value)

function placeOf(args: ToolArguments, mismatch: OutputUnit): Place | undefined {
  let place: Place | undefined
  for (const key of pathOf(mismatch)) {
    const holder = place ? place.holder[place.key] : args
    if (!isHolder(holder) || !Object.hasOwn(holder, key)) return undefined
    place = { holder, key }
  }
  return place
}

/** Undefined unless the number holds exactly what was written, but for zeros after the point. */
function exactNumberIn(text: string): number | undefined {
  const number = Number(text)
  const plain = /^-?\d+\.\d{1,20}$/.test(text) ? text.replace(/\.?0{1,20}$/, '') : text
  return String(number) === plain && Math.abs(number) <= Number.MAX_SAFE_INTEGER
    ? number
    : undefined
}

const unquote: Mend = ({ holder, key }, mismatch) => {
  const text = holder[key]
  if (typeof text !== 'string' || mismatch.keyword !== 'type') return
  const { wanted } = typesOf(mismatch)
  if (wanted.includes('boolean') && /^(true|false)$/i.test(text)) {
    holder[key] = text.toLowerCase() === 'true'
  } else if (wanted.includes('number') || wanted.includes('integer')) {
    holder[key] = exactNumberIn(text) ?? text
  }
}

const dropNull: Mend = ({ holder, key }) => {
  if (holder[key] === null && !Array.isArray(holder)) delete holder[key]
}

const mending = (mend: Mend) => (args: ToolArguments, mismatches: OutputUnit[]) => {
  const copy = structuredClone(args)
  for (const mismatch of mismatches) {
    const place = placeOf(copy, mismatch)
    if (place) mend(place, mismatch)
  }
  return copy
}

/** Each gives a mended copy. Nulls go last, as one may be right in an alternative that then fits. */
export const slipMenders = [mending(unquote), mending(dropNull)]
