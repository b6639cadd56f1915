/** From the first character to just past the last. */
export type Span = [start: number, end: number]

/**
 * Where the pattern's first group, or else all of it, matches and passes the check. Every pattern in
 * this folder repeats a bounded number of times, which keeps the search linear.
 */
export function* spansOf(
  text: string,
  pattern: RegExp,
  check: (found: string) => boolean = () => true,
): Generator<Span> {
  for (const match of text.matchAll(pattern)) {
    const span = match.indices?.[1] ?? match.indices?.[0]
    if (span && check(text.slice(...span))) yield span
  }
}

export const digitsOf = (text: string) => text.replace(/\D/g, '')
