import './activities.css'
import { Bot, ChevronRight, Clock, Hand, Hourglass, Sparkles } from 'lucide-react'
import { useParams } from 'wouter'
import type { RunView } from '../../../lib/runs/views/schema.ts'
import type { Activity } from '../../../lib/threads/schema.ts'
import { useApi } from '../../api/index.ts'
import { Markdown } from '../../markdown/markdown.tsx'
import { Button, Loaded, Usd } from '../../ui/index.ts'
import { pollIntervalMs } from './poll-interval.ts'
import { RunStatusBadge } from './run-status-badge.tsx'

const kinds = {
  skill: { icon: Sparkles, label: 'Skill' },
  immediate: { icon: Bot, label: 'Delegate' },
  deferred: { icon: Clock, label: 'Background task' },
  offer: { icon: Bot, label: 'Offer' },
  request: { icon: Hand, label: 'Request' },
  wait: { icon: Hourglass, label: 'Wait' },
}

/** A deferred run's report starts a turn that nobody in this tab asked for, so we look for it. */
function useWatchForReport(finishedAt: string | null | undefined) {
  const { threadId: id = '' } = useParams<{ threadId?: string }>()
  const refetchInterval = () => (finishedAt ? pollIntervalMs(finishedAt) : false)
  useApi('GET /api/threads/:id', {
    params: { id },
    options: { enabled: Boolean(id && finishedAt), refetchInterval },
  })
}

function Outcome({ run }: { run: RunView }) {
  if (run.status === 'cancelled') return <p className="muted">This was cancelled.</p>
  if (run.error) return <p className="markdown-plain">{run.error.detail}</p>
  if (!run.finishedAt) return <p className="muted">The result will appear here.</p>
  return <Markdown text={run.text ?? ''} />
}

function Children({ run }: { run: RunView }) {
  if (run.children.length === 0) return null
  return (
    <ul className="activity-children" aria-label="Work that it started">
      {run.children.map(({ id, kind, name, status, costUsd }) => (
        <li key={id}>
          {kind === 'skill' ? <Sparkles /> : <Bot />}
          <span className="truncate">{name}</span>
          <Usd amount={costUsd} />
          <RunStatusBadge status={status} />
        </li>
      ))}
    </ul>
  )
}

type Props = { activity: Activity; isReported: boolean; onCancel(runId: string): void }

export function ActivityCard({ activity, isReported, onCancel }: Props) {
  const query = useApi('GET /api/runs/:id', {
    params: { id: activity.runId },
    options: {
      staleTime: ({ state }) => (state.data?.finishedAt ? Number.POSITIVE_INFINITY : 0),
      refetchInterval: ({ state: { data, errorUpdateCount } }) => {
        // A child is announced a moment before it can be read.
        if (!data) return errorUpdateCount < 5 && 1000
        return !data.finishedAt && pollIntervalMs(data.createdAt)
      },
    },
  })
  const run = query.data
  const isDeferred = activity.kind === 'deferred'
  useWatchForReport(
    isDeferred && !isReported && run?.status !== 'cancelled' ? run?.finishedAt : null,
  )

  const { icon: Icon, label } = kinds[activity.kind]
  return (
    <div className="activity">
      <details>
        <summary>
          <Icon />
          <span className="activity-name">
            <strong className="truncate">{activity.name}</strong>
            <span className="muted">{label}</span>
          </span>
          {run && Number(run.costUsd) > 0 && <Usd amount={run.costUsd} />}
          {run && <RunStatusBadge status={run.status} />}
          <ChevronRight className="fold-mark" />
        </summary>
        <div className="activity-body">
          <Loaded query={query}>
            {(run) => (
              <>
                <Children run={run} />
                <Outcome run={run} />
              </>
            )}
          </Loaded>
        </div>
      </details>
      {run && !run.finishedAt && (
        <div className="activity-footer">
          <span>
            {isDeferred && 'You can keep chatting or leave. The result will arrive here.'}
          </span>
          <Button size="small" onClick={() => onCancel(run.id)}>
            Cancel task
          </Button>
        </div>
      )}
    </div>
  )
}
