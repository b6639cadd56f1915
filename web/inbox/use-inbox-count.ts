import { useEffect } from 'react'
import { useLocation } from 'wouter'
import type { RequestSummary } from '../../lib/runs/requests/schema.ts'
import { useAction, useApi } from '../api/index.ts'

/** A hidden tab does not poll, and reads anew when it is shown. */
const polled = { options: { refetchInterval: 20_000 } }

/** An offer waits in its chat, where ignoring it is a fair reply. */
export const belongsInInbox = ({ asks }: RequestSummary) => asks !== 'offer'

export const useOpenRequests = () => useApi('GET /api/requests', polled)

export const useUnread = () => useApi('GET /api/notifications/unread', polled)

export const useMarkRead = (onError?: (error: Error) => void) =>
  useAction('POST /api/notifications/read', {
    refreshes: ['GET /api/notifications/unread', 'GET /api/notifications'],
    onError,
  })

/** Seeing what a notification leads to reads it, whichever way the person got there. */
export function useReadOnSight(shownPath: string) {
  const seen = useUnread().data?.newest.filter(({ path }) => path.split('?')[0] === shownPath) ?? []
  const { mutate } = useMarkRead()
  const ids = seen.map(({ id }) => id).join(' ')
  useEffect(() => {
    if (ids) mutate({ body: { ids: ids.split(' ') } })
  }, [ids, mutate])
}

/** How many things want a look. A request and its notification count as one. */
export function useInboxCount(): number {
  const [here] = useLocation()
  const requests = useOpenRequests().data?.items.filter(belongsInInbox) ?? []
  const unread = useUnread().data?.newest ?? []
  useReadOnSight(here)

  const counted = new Set([here, ...requests.map(({ id }) => `/inbox/${id}`)])
  return requests.length + unread.filter(({ path }) => !counted.has(path)).length
}
