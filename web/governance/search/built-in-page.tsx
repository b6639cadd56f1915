import './search.css'
import { Page } from '../../ui/index.ts'
import { MailSection } from './mail-section.tsx'
import { SearchSection } from './search-section.tsx'
import { SearchingAgents } from './searching-agents.tsx'

export function BuiltInPage() {
  return (
    <Page
      title="Built-in tools"
      description="Search and mail reach outside, so you set them up here. Builders choose which agents have them."
    >
      <SearchSection />
      <SearchingAgents />
      <MailSection />
    </Page>
  )
}
