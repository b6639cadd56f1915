import { faultOfValue } from '../tools/index.ts'
import { jsonSchemaOf } from './output.ts'
import type { Output } from './schema.ts'

// A prompt alone does not stop a model from citing what it has never seen.

/** An item of a list goes with its source. */
const sourceFields = ['title', 'source']
/** These become null, and the rest of the item stands. */
const supportFields = ['url', 'evidence']

const link = /https?:\/\/[^\s<>"')\]]*[^\s<>"')\].,;:]/gi

/** Models shorten titles and put names beside quotations, so most of the words will do. */
function isTakenFrom(material: string, text: string): boolean {
  const folded = text.toLowerCase()
  const links = folded.match(link) ?? []
  const words = folded.replace(link, '').match(/[\p{L}\p{M}]{3,}|\p{N}+/gu) ?? []
  const found = words.filter((word) => material.includes(word))
  const hasWords = words.length === 0 || found.length > words.length / 2
  return hasWords && links.every((address) => material.includes(address))
}

/** The value less the sources, links and quotations that it was not given, and their number. */
export function keepToSources(
  output: Output,
  value: unknown,
  given: string,
): { value: unknown; removed: number } | { fault: string } {
  const material = given.toLowerCase()
  let removed = 0

  function isInvented(fields: string[], [name, part]: [string, unknown]) {
    const invented =
      fields.includes(name) && typeof part === 'string' && !isTakenFrom(material, part)
    if (invented) removed++
    return invented
  }

  function keepLink(address: string) {
    if (material.includes(address.toLowerCase())) return address
    removed++
    return '(link removed)'
  }

  const hasRealSource = (item: unknown) =>
    !Object.entries(item ?? {}).some((entry) => isInvented(sourceFields, entry))

  function keep(part: unknown): unknown {
    if (typeof part === 'string') return part.replace(link, keepLink)
    if (Array.isArray(part)) return part.filter(hasRealSource).map(keep)
    if (typeof part !== 'object' || part === null) return part
    const fields = Object.entries(part).map((entry) => [
      entry[0],
      isInvented(supportFields, entry) ? null : keep(entry[1]),
    ])
    return Object.fromEntries(fields)
  }

  const kept = keep(value)
  // An edited copy of a shipped skill may require what was removed.
  const fault = removed > 0 && output.schema ? faultOfValue(jsonSchemaOf(output), kept) : undefined
  return fault
    ? { fault: 'The answer cites sources that are not in the material.' }
    : { value: kept, removed }
}
