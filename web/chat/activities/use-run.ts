import type { RunView } from '../../../lib/runs/views/schema.ts'
import { useApi } from '../../api/index.ts'
import { pollIntervalMs } from './poll-interval.ts'

type Watch = {
  /** When something last happened to it, if later than its start. */
  since?: string
  until?(run: RunView): unknown
}

/** Reads a run that a reply started, again and again until it ends. */
export const useRun = (id: string, { since, until }: Watch = {}) =>
  useApi('GET /api/runs/:id', {
    params: { id },
    options: {
      // A failed run can be retried from its page.
      staleTime: ({ state: { data } }) =>
        data?.finishedAt && data.status !== 'failed' ? Number.POSITIVE_INFINITY : 0,
      refetchInterval: ({ state: { data, errorUpdateCount } }) => {
        // A child is announced a moment before it can be read.
        if (!data) return errorUpdateCount < 5 && 1000
        return !data.finishedAt && !until?.(data) && pollIntervalMs(since ?? data.createdAt)
      },
    },
  })
