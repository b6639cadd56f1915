/** Where `part` first ends in `text`, from `start`. Knuth, Morris and Pratt's search. */
function endOf(part: string, text: string, start: number): number | undefined {
  if (!part) return start

  const fallbacks = [0]
  const extend = (matched: number, char: string | undefined) => {
    let length = matched
    while (length > 0 && part[length] !== char) length = fallbacks[length - 1] ?? 0
    return part[length] === char ? length + 1 : length
  }
  for (let at = 1; at < part.length; at++) fallbacks.push(extend(fallbacks[at - 1] ?? 0, part[at]))

  let matched = 0
  for (let at = start; at < text.length; at++) {
    matched = extend(matched, text[at])
    if (matched === part.length) return at + 1
  }
  return undefined
}

/**
 * `*` stands for any text. Each part is taken at its first place, which leaves the most room for
 * the rest, so nothing is tried twice and the time is linear. `indexOf` promises no such bound.
 */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split('*')
  const last = parts.pop()
  if (last === undefined) return pattern === text
  if (!text.startsWith(first) || !text.endsWith(last)) return false

  let at: number | undefined = first.length
  for (const part of parts) {
    at = endOf(part, text, at)
    if (at === undefined) return false
  }
  return at <= text.length - last.length
}
