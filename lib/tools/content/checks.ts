import { findTerm } from './find-term.ts'
import { maskText } from './mask-text.ts'
import type { ContentPolicy } from './schema.ts'

/** What a policy does to the text that goes one way. */
export type Checks = Pick<ContentPolicy, 'terms' | 'topics' | 'mask'>

export type Side = 'input' | 'output'

/** Undefined if there is nothing to do. */
export function checksOn(side: Side, policy: ContentPolicy | undefined): Checks | undefined {
  if (!policy || (policy.appliesTo !== 'both' && policy.appliesTo !== side)) return undefined
  const { terms, topics, mask } = policy
  return terms.length + topics.length + mask.length > 0 ? { terms, topics, mask } : undefined
}

/** Every name and value in a piece of JSON, free of the escapes that could hide a word. */
export function textsIn(value: unknown): string[] {
  if (value === null || value === undefined) return []
  if (typeof value !== 'object') return [String(value)]
  return (Array.isArray(value) ? value : Object.entries(value)).flatMap(textsIn)
}

/** Masks a text, or all that a piece of JSON holds. A number that is masked becomes a text. */
export function maskValue(mask: Checks['mask'], value: unknown, name = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => maskValue(mask, item, name))
  if (value && typeof value === 'object') {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [maskText(mask, key), maskValue(mask, item, key)]),
    )
  }
  if (typeof value !== 'string' && typeof value !== 'number') return value

  // A field's name, such as "phone", may be all that tells what its digits are.
  const cue = `${name.replace(/[^a-z]/gi, ' ')}: `
  const masked = maskText(mask, cue + value).slice(cue.length)
  return masked === String(value) ? value : masked
}

export const withheldNote = '[Withheld by the content policy]'

/** For text that cannot be refused as a whole: it is masked, and loses each line with a term. */
export function redact({ terms, mask }: Checks, text: string): string {
  const masked = maskText(mask, text)
  if (!findTerm(terms, masked)) return masked
  const kept = masked.replace(/.+/g, (line) => (findTerm(terms, line) ? withheldNote : line))
  return findTerm(terms, kept) ? withheldNote : kept
}
