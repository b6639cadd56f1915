import './entry.css'
import { useParams } from 'wouter'
import { useHistoryState } from 'wouter/use-browser-location'
import * as z from 'zod'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { useApi } from '../../api/index.ts'
import { useAddress } from '../../costs/address.ts'
import { Loaded, Page, Tabs } from '../../ui/index.ts'
import { EntryBadges } from '../registry/entry-badges.tsx'
import { kinds } from '../registry/kinds.ts'
import { Warnings } from '../registry/warnings.tsx'
import { ChangesTab } from './changes-tab.tsx'
import { DependentsTab } from './dependents.tsx'
import { EntryActions } from './entry-actions.tsx'
import { EntryStanding } from './entry-standing.tsx'
import { OperationsTab } from './operations-tab.tsx'
import { SettingsTab } from './settings-tab.tsx'

const back = { href: '/governance', label: 'Tool registry' }

/** What registering leaves in the history, to be shown once. */
const Arrival = z.object({ warnings: z.array(z.string()) })

function EntryTabs({ entry }: { entry: Entry }) {
  const { params } = useAddress()
  const hasChanges = entry.pendingCount > 0 || params.tab === 'changes'
  const operations = { id: undefined, label: 'Operations', content: OperationsTab }
  const all = [
    operations,
    ...(hasChanges ? [{ id: 'changes', label: 'Changes', content: ChangesTab }] : []),
    { id: 'dependents', label: 'Used by', content: DependentsTab },
    { id: 'settings', label: 'Settings', content: SettingsTab },
  ]
  const current = all.find(({ id }) => id === params.tab) ?? operations
  const tabs = all.map((tab) => ({
    label: tab.label,
    href: `/governance/tools/${entry.id}${tab.id ? `?tab=${tab.id}` : ''}`,
    isCurrent: tab === current,
  }))
  return (
    <>
      <Tabs label="Entry" tabs={tabs} />
      <current.content entry={entry} />
    </>
  )
}

function LoadedEntry({ entry }: { entry: Entry }) {
  const arrival = Arrival.safeParse(useHistoryState()).data
  const where = entry.kind === 'command' ? entry.program : entry.host
  return (
    <Page
      back={back}
      title={entry.name}
      description={
        <span className="row entry-where">
          <EntryBadges entry={entry} /> {kinds[entry.kind].label} · {where}
        </span>
      }
      actions={<EntryActions entry={entry} />}
    >
      {entry.description && <p>{entry.description}</p>}
      {arrival && <Warnings warnings={arrival.warnings} />}
      <EntryStanding entry={entry} />
      <EntryTabs entry={entry} />
    </Page>
  )
}

export function EntryPage() {
  const { id = '' } = useParams()
  const query = useApi('GET /api/registry/:id', { params: { id } })
  if (query.data) return <LoadedEntry key={id} entry={query.data} />
  return (
    <Page back={back} title="Entry">
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  )
}
