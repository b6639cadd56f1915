import { Link } from 'wouter'
import type { RequestSummary } from '../../../lib/runs/requests/schema.ts'
import type { Job } from '../../../lib/runs/views/schema.ts'
import { usePaged } from '../../api/index.ts'
import { headingOf } from '../../inbox/request-words.ts'
import { previewOf } from '../../markdown/preview-of.ts'
import { Badge, Loaded, LoadMore, Section, Time } from '../../ui/index.ts'
import { JobCard } from './job-card.tsx'
import { listOptions, useHoursAgo, useJobs } from './use-jobs.ts'

type Props = { agentId?: string }

const asks = { approval: 'Approval', answer: 'Question', offer: 'Offer' }
const mostEnded = 20

function RequestCard({ request }: { request: RequestSummary }) {
  return (
    <li className="work-card">
      <Link href={`/inbox/${request.id}`} className="truncate">
        {headingOf(request)}
      </Link>
      <Badge tone="warning">{asks[request.asks]}</Badge>
      <p className="work-excerpt">{previewOf(request.excerpt)}</p>
      <p className="work-facts">
        <span className="truncate">{request.agentName}</span>
        <span>
          Times out <Time at={request.expiresAt} />
        </span>
      </p>
    </li>
  )
}

function NeedsYou({ agentId }: Props) {
  const query = usePaged('GET /api/requests', { query: { agentId }, options: listOptions })
  return (
    <Section title="Needs you">
      <Loaded query={query}>
        {(requests) =>
          requests.length > 0 ? (
            <ul className="work-list">
              {requests.map((request) => (
                <RequestCard key={request.id} request={request} />
              ))}
            </ul>
          ) : (
            !query.hasNextPage && <p className="work-none">Nothing waits for your reply.</p>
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
