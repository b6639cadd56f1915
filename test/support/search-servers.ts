import { givenWebServer } from './web-server.ts'

type Page = { title: string; url: string; snippet?: string; date?: string }

const refusal = (status: number, body: unknown) => Response.json(body, { status })
const html = (status: number) =>
  new Response('<!doctype html><title>SearXNG</title>', {
    status,
    headers: { 'content-type': 'text/html' },
  })

/** It answers as SearXNG does. `state` can be changed while it runs. */
export async function givenSearxng(stack, pages: Page[], settings = {}) {
  const state = { formats: ['html', 'json'], failedEngines: [], pages, ...settings }
  const server = await givenWebServer(stack, ({ path, query }) => {
    const format = query.get('format') ?? 'html'
    const period = query.get('time_range')
    if (path !== '/search') return html(404)
    if (!state.formats.includes(format)) return html(403)
    if (format === 'html') return html(200)
    if (!query.get('q')) return refusal(400, { error: 'No query' })
    if (period && !['day', 'week', 'month', 'year'].includes(period)) {
      return refusal(400, { error: `Invalid value "${period}" for parameter time_range` })
    }
    if (/(^|\s)!!/.test(query.get('q'))) return Response.redirect('https://elsewhere.test/', 302)

    const results = state.pages.map(({ title, url, snippet = '', date = null }) => {
      return { url, title, content: snippet, publishedDate: date, engine: 'offline' }
    })
    return {
      query: query.get('q'),
      results,
      answers: [],
      unresponsive_engines: state.failedEngines,
    }
  })
  return { ...server, state }
}

const braveRefusal = (status: number, code: string, detail: string) =>
  refusal(status, { type: 'ErrorResponse', error: { status, code, detail } })

/** It answers as the Brave Search API is documented and reported to. */
export async function givenBrave(stack, pages: Page[], key: string) {
  const state = { key, isOverQuota: false, pages }
  const server = await givenWebServer(stack, ({ path, query, headers }) => {
    const token = headers['x-subscription-token']
    const text = query.get('q') ?? ''
    const isValid =
      token &&
      text.length > 0 &&
      text.length <= 400 &&
      text.split(' ').length <= 50 &&
      Number(query.get('count')) <= 20 &&
      headers.accept === 'application/json' &&
      [null, 'pd', 'pw', 'pm', 'py'].includes(query.get('freshness'))
    if (path !== '/res/v1/web/search') return html(404)
    if (!isValid) return braveRefusal(422, 'VALIDATION', 'Unable to validate request parameter(s)')
    if (token !== state.key) return braveRefusal(422, 'SUBSCRIPTION_TOKEN_INVALID', 'Invalid.')
    if (state.isOverQuota) return braveRefusal(429, 'QUOTA_LIMITED', 'Quota exceeded.')

    const results = state.pages.map(({ title, url, snippet, date }) => {
      return { title, url, description: snippet, page_age: date }
    })
    return { type: 'search', ...(results.length > 0 && { web: { type: 'search', results } }) }
  })
  return { ...server, state }
}
