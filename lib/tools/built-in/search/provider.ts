import type { SearchResult } from './schema.ts'

type Period = 'day' | 'week' | 'month' | 'year'
export type Search = { query: string; period?: Period }

/** `json` is undefined if the body was anything else. */
export type Answer = { status: number; json: unknown }
type Reading = { results: SearchResult[] } | { fault: string; refusesKey?: boolean }

/** One search service's protocol. */
export type Provider = {
  request(
    search: Search,
    key: string | undefined,
  ): { path: string; query: Record<string, string>; headers: Record<string, string> }
  /** Undefined for an answer that this service is not known to give. */
  read(answer: Answer): Promise<Reading | undefined>
}
