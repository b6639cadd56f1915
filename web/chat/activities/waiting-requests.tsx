import { Link } from 'wouter'
import type { RequestSummary } from '../../../lib/runs/requests/schema.ts'
import { useApi } from '../../api/index.ts'
import { waitOf } from '../../inbox/request-words.ts'
import { previewOf } from '../../markdown/preview-of.ts'
import { ButtonLink } from '../../ui/index.ts'
import { pollIntervalMs } from './poll-interval.ts'

const mostShown = 3

/** What a run's tree waits for. With no time to count from, it has ended and waits for nothing. */
export function useRequestsOf(id: string, since: string | null) {
  const refetchInterval = () => (since ? pollIntervalMs(since) : false)
  const { data } = useApi('GET /api/runs/:id/requests', {
    params: { id },
    options: { enabled: since !== null, refetchInterval },
  })
  return (since && data?.items.filter(({ asks }) => asks !== 'offer')) || []
}

export function WaitingRequests({ requests }: { requests: RequestSummary[] }) {
  if (requests.length === 0) return null
  const yoursFirst = requests.toSorted((a, b) => Number(b.mayDecide) - Number(a.mayDecide))
  const unshown = yoursFirst.slice(mostShown)
  return (
    <ul aria-label="What it waits for">
      {yoursFirst.slice(0, mostShown).map((request) => (
        <li key={request.id} className="activity-footer">
          <span>
            <strong>{waitOf(request)}:</strong> {previewOf(request.title)}
          </span>
          <ButtonLink
            href={`/inbox/${request.id}`}
            size="small"
            variant={request.mayDecide ? 'primary' : 'ghost'}
          >
            {request.mayDecide ? 'Review' : 'See the request'}
          </ButtonLink>
        </li>
      ))}
      {unshown.length > 0 && (
        <li className="activity-footer">
          <span>And {unshown.length} more</span>
          {unshown.some(({ mayDecide }) => mayDecide) && <Link href="/inbox">Open your inbox</Link>}
        </li>
      )}
    </ul>
  )
}
