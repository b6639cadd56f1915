import { hasCode, refresh, useAction, useApi } from '../api/index.ts'
import { pollIntervalMs } from '../chat/activities/poll-interval.ts'

const changedByDecision = [
  'GET /api/requests/:id',
  'GET /api/requests',
  'GET /api/runs/:id/requests',
  'GET /api/runs/:id',
] as const

const mostEarlyReads = 30

/**
 * Watches a request while it is open, since a colleague or its time-out may close it.
 * A chat hears of a request a moment before it opens: one that `isDue` is awaited, not missing.
 */
export function useRequest(id: string | undefined, { isDue = false } = {}) {
  const { data, error, errorUpdateCount, refetch } = useApi('GET /api/requests/:id', {
    params: { id: id ?? '' },
    options: {
      enabled: id !== undefined,
      staleTime: ({ state: { data } }) =>
        data && data.status !== 'open' ? Number.POSITIVE_INFINITY : 0,
      refetchInterval: ({ state: { data, errorUpdateCount } }) => {
        if (!data) return isDue && errorUpdateCount < mostEarlyReads && 1000
        return data.status === 'open' && pollIntervalMs(data.createdAt)
      },
    },
  })
  const isEarly = isDue && errorUpdateCount < mostEarlyReads && hasCode(error, 'not_found')
  return { data, error: isEarly ? null : error, refetch }
}

export const useDecide = (onSuccess?: () => void) =>
  useAction('POST /api/requests/:id/decision', {
    refreshes: changedByDecision,
    onSuccess,
    // It may have closed meanwhile, and then the page should say how.
    onError: () => void refresh(...changedByDecision),
  })
