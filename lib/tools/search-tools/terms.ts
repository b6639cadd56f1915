const fillers = new Set([
  'a',
  'an',
  'and',
  'by',
  'for',
  'in',
  'of',
  'on',
  'or',
  'the',
  'to',
  'with',
])

/** Takes `listHTTPProxies`, `list_http_proxies` and plain prose apart alike. */
export const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []

/** One term for a singular and its plural. It need not be a word: both sides get the same. */
export function termOf(word: string): string | null {
  const lower = word.toLowerCase()
  if (fillers.has(lower)) return null
  if (lower.length <= 2) return lower
  return lower
    .replace(/(?<!s)s$/, '')
    .replace(/(?<=...)e$/, '')
    .replace(/(?<=..[^s])s$/, '')
    .replace(/y$/, 'i')
}
