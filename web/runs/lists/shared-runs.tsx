import { Share2 } from 'lucide-react'
import { usePaged } from '../../api/index.ts'
import { Empty, Loaded, LoadMore } from '../../ui/index.ts'
import { JobCard } from './job-card.tsx'
import { listOptions } from './use-jobs.ts'

export function SharedRuns() {
  const query = usePaged('GET /api/shared-runs', { options: listOptions })
  return (
    <div>
      <Loaded query={query}>
        {(jobs) =>
          jobs.length > 0 ? (
            <ul className="work-list">
              {jobs.map((job) => (
                <JobCard key={job.id} job={job} sharedBy={job.sharedBy} />
              ))}
            </ul>
          ) : (
            <Empty icon={Share2} title="Nothing is shared with you">
              A run is private until whoever started it shares it.
            </Empty>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </div>
  )
}
