import './inbox.css'
import { Hand, MessageCircleQuestion } from 'lucide-react'
import { Link } from 'wouter'
import type { RequestSummary } from '../../lib/runs/requests/schema.ts'
import { previewOf } from '../markdown/preview-of.ts'
import { Badge, Time } from '../ui/index.ts'
import { approverOf, headingOf } from './request-words.ts'

const urgentMs = 24 * 60 * 60 * 1000

function RequestRow({ request }: { request: RequestSummary }) {
  const { id, asks, agentName, startedBy, approver, expiresAt } = request
  const isUrgent = Date.parse(expiresAt) - Date.now() < urgentMs
  return (
    <li>
      <Link href={`/inbox/${id}`} className="inbox-row">
        <span className="inbox-icon" data-tone="accent">
          {asks === 'answer' ? <MessageCircleQuestion /> : <Hand />}
        </span>
        <span className="inbox-words">
          <strong>{headingOf(request)}</strong>
          <span className="truncate">{previewOf(request.excerpt)}</span>
          <span className="muted small">
            {agentName} · started by {startedBy}
            {approver.kind === 'role' && ` · for ${approverOf(request)}`}
          </span>
        </span>
        <Badge tone={isUrgent ? 'warning' : 'neutral'}>
          Times out <Time at={expiresAt} />
        </Badge>
      </Link>
    </li>
  )
}

export const RequestRows = ({ requests }: { requests: RequestSummary[] }) => (
  <ul className="inbox-list">
    {requests.map((request) => (
      <RequestRow key={request.id} request={request} />
    ))}
  </ul>
)
