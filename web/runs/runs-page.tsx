import { Play } from 'lucide-react'
import { useSearchParams } from 'wouter'
import { ButtonLink, Page, Tabs } from '../ui/index.ts'
import { Board } from './lists/board.tsx'
import { SharedRuns } from './lists/shared-runs.tsx'
import { Today } from './lists/today.tsx'

const views = [
  { tab: null, label: 'Today', content: <Today /> },
  { tab: 'board', label: 'Board', content: <Board /> },
  { tab: 'shared', label: 'Shared with me', content: <SharedRuns /> },
] as const

export function RunsPage() {
  const [params] = useSearchParams()
  const current = views.find(({ tab }) => tab === params.get('tab')) ?? views[0]
  const tabs = views.map(({ tab, label }) => ({
    label,
    href: tab ? `/runs?tab=${tab}` : '/runs',
    isCurrent: tab === current.tab,
  }))
  return (
    <Page
      title="Runs"
      description="The work that you have handed to agents and flows."
      actions={
        <ButtonLink href="/agents" icon={Play}>
          Start a run
        </ButtonLink>
      }
    >
      <Tabs label="Views" tabs={tabs} />
      {current.content}
    </Page>
  )
}
