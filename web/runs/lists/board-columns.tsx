import { Activity } from 'lucide-react'
import type { Job } from '../../../lib/runs/views/schema.ts'
import { refresh } from '../../api/index.ts'
import { Button, Empty, Failed, Loaded, LoadMore } from '../../ui/index.ts'
import { JobCard } from './job-card.tsx'
import type { Jobs } from './use-jobs.ts'

type ColumnProps = { title: string; tone: string; query: Jobs; only?(job: Job): boolean }

function Column({ title, tone, query, only = () => true }: ColumnProps) {
  const jobs = query.data?.filter(only)
  return (
    <section className="board-column" aria-label={title} aria-busy={query.isPlaceholderData}>
      <h2 data-tone={tone}>
        {title}
        <span className="muted">
          {jobs?.length}
          {query.hasNextPage && '+'}
        </span>
      </h2>
      <Loaded query={query}>
        {() => (
          <ul>
            {jobs?.map((job) => (
              <JobCard key={job.id} job={job} isInColumn />
            ))}
          </ul>
        )}
      </Loaded>
      <LoadMore query={query} />
    </section>
  )
}

type ColumnsProps = Record<'open' | 'succeeded' | 'failed' | 'cancelled', Jobs> & {
  /** Lifts the filters, if any is set. */
  onWiden?(): void
}

/** What is true of every column is said once. */
export function BoardColumns({ open, succeeded, failed, cancelled, onWiden }: ColumnsProps) {
  const queries = [open, succeeded, failed, cancelled]
  if (open.error && queries.every(({ data }) => !data)) {
    return <Failed error={open.error} onRetry={() => refresh('GET /api/runs')} />
  }
  if (queries.every(({ data, hasNextPage }) => data?.length === 0 && !hasNextPage)) {
    const action = onWiden && <Button onClick={onWiden}>Show all runs</Button>
    return (
      <Empty icon={Activity} title={onWiden ? 'No runs match' : 'No runs yet'} action={action}>
        {!onWiden && 'Start work with a Run button.'}
      </Empty>
    )
  }
  return (
    <div className="board-columns">
      <Column title="Running" tone="accent" query={open} only={(job) => !job.heldUpBy} />
      <Column title="Waiting" tone="warning" query={open} only={(job) => !!job.heldUpBy} />
      <Column title="Done" tone="good" query={succeeded} />
      <Column title="Failed" tone="danger" query={failed} />
      <Column title="Cancelled" tone="neutral" query={cancelled} />
    </div>
  )
}
