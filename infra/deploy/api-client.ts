import type * as z from 'zod'
import { Problem } from '../../functions/http/problem.ts'
import type { AnyRoute } from '../../functions/http/route.ts'
import { type ErrorCode, RetinueError } from '../../lib/kernel/index.ts'

type JsonRoute = AnyRoute & { reply: z.ZodType }

type Input<Route extends JsonRoute> = {
  params?: Record<string, string>
  query?: Record<string, string | undefined>
  body?: z.input<NonNullable<Route['body']>>
}

async function refusal(request: string, response: Response) {
  const problem = Problem.safeParse(await response.json().catch(() => undefined)).data
  const detail = problem?.detail ?? 'Try again in a moment.'
  const code = (problem?.code ?? 'internal') as ErrorCode
  return new RetinueError(code, `${request} answered ${response.status}. ${detail}`)
}

/** Calls the deployed API by its own route definitions, with the given credential. */
export function apiClient(publicUrl: string, credential: Record<string, string>) {
  async function send<Route extends JsonRoute>(route: Route, input: Input<Route> = {}) {
    const { params, query = {}, body } = input
    const path = route.path.replaceAll(/:(\w+)/g, (_, name) => params?.[name] ?? '')
    const url = new URL(publicUrl + path)
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value)

    const response = await fetch(url, {
      method: route.method,
      headers: { ...credential, 'Content-Type': 'application/json' },
      body: body === undefined ? undefined : JSON.stringify(body),
    }).catch((cause: unknown) => {
      throw new RetinueError('busy', `Nothing answers at ${publicUrl}.`, { cause })
    })
    if (!response.ok) throw await refusal(`${route.method} ${path}`, response)
    return response
  }

  async function call<Route extends JsonRoute>(route: Route, input?: Input<Route>) {
    const response = await send(route, input)
    return route.reply.parse(await response.json()) as z.output<Route['reply']>
  }

  return { send, call }
}

export type ApiClient = ReturnType<typeof apiClient>
