import * as z from 'zod'
import type { Provider } from './provider.ts'

const Text = z.string().catch('')

const Reply = z.object({
  /** Some kinds of result, such as a table of values, have no address. */
  results: z.array(z.object({ url: Text, title: Text, content: Text, publishedDate: Text })),
  unresponsive_engines: z.array(z.array(z.unknown())).catch([]),
})

const faults: Partial<Record<number, string>> = {
  403: 'SearXNG has its JSON format switched off. Its administrator must add "json" to search.formats in settings.yml.',
  429: "SearXNG's limiter refused the search. Its administrator can add Retinue's address to pass_ip in limiter.toml.",
}

const authorisation = (key: string) =>
  key.includes(':') ? `Basic ${Buffer.from(key).toString('base64')}` : `Bearer ${key}`

/** A word that starts with "!" picks an engine, and with "!!" has SearXNG redirect elsewhere. */
const withoutBangs = (query: string) =>
  query.replace(/\S+/g, (word) => (word.startsWith('!') ? `"${word}"` : word))

export const searxng: Provider = {
  request: ({ query, period }, key) => ({
    path: '/search',
    query: { q: withoutBangs(query), format: 'json', ...(period && { time_range: period }) },
    headers: { ...(key && { authorization: authorisation(key) }) },
  }),

  async read({ status, json }) {
    if (status === 401) {
      const fault = 'The proxy before SearXNG wants a valid key. An admin must give one.'
      return { fault, refusesKey: true }
    }
    const fault = faults[status]
    if (fault) return { fault }
    const { data } = Reply.safeParse(json)
    if (!data) return undefined

    const failures = data.unresponsive_engines.map((failure) => failure.join(': '))
    if (data.results.length === 0 && failures.length > 0) {
      return { fault: `SearXNG found nothing, and these engines failed: ${failures.join(', ')}.` }
    }
    const results = data.results.map(({ content, publishedDate, ...named }) => ({
      ...named,
      snippet: content,
      date: publishedDate,
    }))
    return { results }
  },
}
