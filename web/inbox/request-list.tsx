import { CircleCheck } from 'lucide-react'
import { usePaged } from '../api/index.ts'
import { Empty, Loaded, LoadMore, Section } from '../ui/index.ts'
import { RequestRows } from './request-rows.tsx'
import { belongsInInbox, useOpenRequests } from './use-inbox-count.ts'
import { useRereadOnChange } from './use-reread-on-change.ts'

export function RequestList() {
  const query = usePaged('GET /api/requests')
  useRereadOnChange(useOpenRequests().data, query)

  return (
    <Section title="Needs you">
      <Loaded query={query}>
        {(requests) =>
          requests.some(belongsInInbox) ? (
            <RequestRows requests={requests.filter(belongsInInbox)} />
          ) : (
            !query.hasNextPage && (
              <Empty icon={CircleCheck} title="Nothing is waiting for you">
                When an agent needs your approval or an answer, it appears here.
              </Empty>
            )
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Section>
  )
}
