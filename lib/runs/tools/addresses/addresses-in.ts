/** With its scheme, or as people often write one: `example.com/prices`. */
const address =
  /https?:\/\/[^\s<>"`]+|(?<![\w@./:-])(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w@-])(?:[/?:][^\s<>"`]*)?/gi

const mostChars = 2000
const closing = ".,;:!?)]}'*”’。"

/** Nobody can tell whether a last bracket or full stop is the address's, so it is taken both ways. */
function* endingsOf(written: string) {
  yield written
  for (let end = written.length - 1; end > 0 && closing.includes(written.charAt(end)); end--) {
    yield written.slice(0, end)
  }
}

/** The web addresses that a text may mean. */
export function* addressesIn(text: string): Generator<string> {
  // A Markdown link's label ends where its address begins.
  for (const [written] of text.replaceAll('](', '] (').matchAll(address)) {
    if (written.length > mostChars) continue
    for (const one of endingsOf(written)) {
      if (/^https?:\/\//i.test(one)) yield one
      else yield* [`https://${one}`, `http://${one}`]
    }
  }
}

/** The same for two ways of writing one page's address. Undefined if it is none, or holds a login. */
export function pageKeyOf(written: string): string | undefined {
  const url = URL.parse(written)
  if (!url || url.username || url.password) return undefined
  return `${url.origin}${url.pathname.replace(/\/$/, '')}${url.search}`
}
