import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query'
import { hasCode, isTransient } from './api-error.ts'
import type { ReadEndpoint } from './endpoints.ts'

/** When a session ends under us, reading it again brings up the sign-in page. */
function noticeSignOut(error: Error) {
  if (hasCode(error, 'unauthenticated')) void refresh('GET /api/me')
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey }) {
      if (queryKey[0] !== 'GET /api/me') noticeSignOut(error)
    },
  }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The server may be on this very machine, so being offline is no reason to hold back.
    queries: { networkMode: 'always', retry: (count, error) => count < 2 && isTransient(error) },
    mutations: { networkMode: 'always' },
  },
})

/** Reads these routes again wherever they are shown, and resolves when that is done. */
export async function refresh(...endpoints: ReadEndpoint[]): Promise<void> {
  await Promise.all(endpoints.map((name) => queryClient.invalidateQueries({ queryKey: [name] })))
}
