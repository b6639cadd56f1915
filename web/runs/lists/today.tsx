import { Link } from 'wouter'
import type { Job } from '../../../lib/runs/views/schema.ts'
import { usePaged } from '../../api/index.ts'
import { RequestRows } from '../../inbox/request-rows.tsx'
import { belongsInInbox } from '../../inbox/use-inbox-count.ts'
import { Loaded, LoadMore, Section } from '../../ui/index.ts'
import { JobCard } from './job-card.tsx'
import { listOptions, useHoursAgo, useJobs } from './use-jobs.ts'

type Props = { agentId?: string }

const mostEnded = 20

function NeedsYou({ agentId }: Props) {
  const query = usePaged('GET /api/requests', { query: { agentId }, options: listOptions })
  return (
    <Section title="Needs you">
      <Loaded query={query}>
        {(requests) =>
          requests.some(belongsInInbox) ? (
            <RequestRows requests={requests.filter(belongsInInbox)} />
          ) : (
            !query.hasNextPage && <p className="work-none">Nothing is waiting for you.</p>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Section>
  )
}

function JobList({ jobs, none }: { jobs: Job[]; none: string }) {
  if (jobs.length === 0) return <p className="work-none">{none}</p>
  return (
    <ul className="work-list">
      {jobs.map((job) => (
        <JobCard key={job.id} job={job} />
      ))}
    </ul>
  )
}

function Running({ agentId }: Props) {
  const query = useJobs({ status: 'open', agentId })
  return (
    <Section title="Running">
      <Loaded query={query}>
        {(jobs) => <JobList jobs={jobs} none="Nothing is running. Start work with a Run button." />}
      </Loaded>
      <LoadMore query={query} />
    </Section>
  )
}

function JustEnded({ agentId }: Props) {
  const filter = { agentId, since: useHoursAgo(24) }
  const queries = [
    useJobs({ status: 'succeeded', ...filter }),
    useJobs({ status: 'failed', ...filter }),
    useJobs({ status: 'cancelled', ...filter }),
  ]
  const jobs = queries
    .flatMap(({ data = [] }) => data)
    .toSorted((a, b) => (b.finishedAt ?? '').localeCompare(a.finishedAt ?? ''))
  const list = <JobList jobs={jobs.slice(0, mostEnded)} none="Nothing has ended in the last day." />
  const missing = queries.find(({ data }) => !data)
  return (
    <Section title="Just ended">
      {missing ? <Loaded query={missing}>{() => null}</Loaded> : list}
      {jobs.length > mostEnded && (
        <Link href={`/runs?tab=board${agentId ? `&agentId=${agentId}` : ''}`}>
          See the rest on the board
        </Link>
      )}
    </Section>
  )
}

/** With an agent, only its work and what its chats have handed on. */
export const Today = (props: Props) => (
  <>
    <NeedsYou {...props} />
    <Running {...props} />
    <JustEnded {...props} />
  </>
)
