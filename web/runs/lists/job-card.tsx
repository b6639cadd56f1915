import './lists.css'
import { AlarmClock } from 'lucide-react'
import { Link } from 'wouter'
import type { Job } from '../../../lib/runs/views/schema.ts'
import { describeBudget, formatReset } from '../../costs/budgets/words.ts'
import { previewOf } from '../../markdown/preview-of.ts'
import { Time, Usd } from '../../ui/index.ts'
import { describeFailure } from '../describe-failure.ts'
import { RunBadge } from '../run-badge.tsx'

/** On the board, the column says what a plain status would. */
type Props = { job: Job; sharedBy?: string; isInColumn?: boolean }

export function JobCard({ job, sharedBy, isInColumn }: Props) {
  const { id, name, excerpt, status, heldUpBy, awaitedBudget, errorCode, trigger, costUsd } = job
  return (
    <li className="work-card">
      <Link href={`/runs/${id}`} className="truncate">
        {name}
      </Link>
      {(!isInColumn || heldUpBy) && <RunBadge status={status} cause={heldUpBy} />}
      {excerpt && <p className="work-excerpt">{previewOf(excerpt)}</p>}
      {awaitedBudget && (
        <p className="work-wait">
          Waits for {describeBudget(awaitedBudget)}
          {awaitedBudget.resetsAt && `, which resets on ${formatReset(awaitedBudget.resetsAt)}`}
        </p>
      )}
      {status === 'failed' && errorCode && (
        <p className="work-failure">{describeFailure(errorCode)}</p>
      )}
      <p className="work-facts">
        <Time at={job.finishedAt ?? job.createdAt} />
        {Number(costUsd) > 0 && <Usd amount={costUsd} />}
        {sharedBy && <span className="truncate">From {sharedBy}</span>}
        {trigger && (
          <span className="truncate">
            <AlarmClock /> {trigger.name}
          </span>
        )}
      </p>
    </li>
  )
}
