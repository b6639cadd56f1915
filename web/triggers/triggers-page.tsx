import './triggers.css'
import { AlarmClock, Plus } from 'lucide-react'
import { useState } from 'react'
import { Link } from 'wouter'
import type { TriggerSummary } from '../../lib/channels/triggers/schema.ts'
import { usePaged } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { Button, type Column, Empty, Loaded, LoadMore, Page, Table, Time } from '../ui/index.ts'
import { FiringBadge, TriggerBadge } from './badges.tsx'
import { describeSource } from './describe-source.ts'
import { NewTriggerDialog } from './editor/new-trigger-dialog.tsx'
import { OwnerName } from './owner-name.tsx'
import { whileWatching } from './refreshes.ts'

const columns: Column<TriggerSummary>[] = [
  {
    header: 'Trigger',
    cell: ({ id, name, source }) => (
      <>
        <Link href={`/triggers/${id}`} className="trigger-name">
          {name}
        </Link>
        <p className="muted small">{describeSource(source)}</p>
      </>
    ),
  },
  { header: 'Starts', cell: ({ agentName }) => <span className="wraps">{agentName}</span> },
  {
    header: 'Next',
    cell({ status, nextRunAt }) {
      if (status !== 'active') return <TriggerBadge status={status} />
      return nextRunAt ? <Time at={nextRunAt} /> : 'on an event'
    },
  },
  {
    header: 'Last',
    cell: ({ lastFiring }) =>
      lastFiring ? (
        <span className="row">
          <FiringBadge firing={lastFiring} />
          <span className="muted small">
            <Time at={lastFiring.at} />
          </span>
        </span>
      ) : (
        <span className="muted">Not yet</span>
      ),
  },
]

const ownerColumn: Column<TriggerSummary> = {
  header: 'Owner',
  cell: ({ owner }) => <OwnerName {...owner} />,
}

export function TriggersPage() {
  const session = useSession()
  const triggers = usePaged('GET /api/triggers', { options: whileWatching })
  const [isCreating, setCreating] = useState(false)
  const hasOthers = triggers.data?.some(({ owner }) => owner.id !== session.id)

  return (
    <Page
      title="Triggers"
      description="Start an agent or a flow on a schedule, or when another system calls."
      actions={
        <Button icon={Plus} variant="primary" onClick={() => setCreating(true)}>
          New trigger
        </Button>
      }
    >
      <Loaded query={triggers}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={AlarmClock} title="No triggers yet">
              Have a briefing written every morning, or each new order checked as it arrives.
            </Empty>
          ) : (
            <Table
              label="Triggers"
              columns={hasOthers ? [...columns, ownerColumn] : columns}
              rows={rows}
              rowKey={({ id }) => id}
            />
          )
        }
      </Loaded>
      <LoadMore query={triggers} />
      {isCreating && <NewTriggerDialog onClose={() => setCreating(false)} />}
    </Page>
  )
}
