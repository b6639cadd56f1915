import * as z from 'zod'
import { limits } from '../../../kernel/index.ts'
import { plainTextOf } from '../../../knowledge/index.ts'
import type { Provider } from './provider.ts'

/** Brave refuses a longer query. */
const mostWords = 50
const freshness = { day: 'pd', week: 'pw', month: 'pm', year: 'py' }

const Text = z.string().catch('')
const Result = z.object({ url: Text, title: Text, description: Text, page_age: Text })
/** Without results there is no `web`. */
const Reply = z.object({
  type: z.literal('search'),
  web: z.object({ results: z.array(Result) }).optional(),
})
const Refusal = z.object({ error: z.object({ code: z.string(), detail: Text }) })

export const brave: Provider = {
  request: ({ query, period }, key = '') => ({
    path: '/res/v1/web/search',
    query: {
      q: query.split(/\s+/).slice(0, mostWords).join(' '),
      count: String(limits.searchResults),
      result_filter: 'web',
      text_decorations: 'false',
      ...(period && { freshness: freshness[period] }),
    },
    headers: { 'x-subscription-token': key },
  }),

  async read({ status, json }) {
    const error = Refusal.safeParse(json).data?.error
    // A wrong key gets 422, as does any other bad parameter.
    if (status === 401 || error?.code === 'SUBSCRIPTION_TOKEN_INVALID') {
      return { fault: 'Brave Search refused the key. An admin must replace it.', refusesKey: true }
    }
    if (status === 402 || status === 429) {
      const fault = "Brave Search refused, as the plan's rate or quota is used up. Try again later."
      return { fault }
    }
    if (error) return { fault: `Brave Search refused the search (${error.code}). ${error.detail}` }
    const { data } = Reply.safeParse(json)
    if (!data) return undefined

    const results = (data.web?.results ?? []).map(async (result) => ({
      url: result.url,
      title: await plainTextOf(result.title),
      snippet: await plainTextOf(result.description),
      date: result.page_age,
    }))
    return { results: await Promise.all(results) }
  },
}
