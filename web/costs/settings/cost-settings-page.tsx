import './settings.css'
import { Page } from '../../ui/index.ts'
import { PricesSection } from './prices-section.tsx'
import { TagsSection } from './tags-section.tsx'

export function CostSettingsPage() {
  return (
    <Page title="Cost settings" description="How costs are tagged and priced.">
      <TagsSection />
      <PricesSection />
    </Page>
  )
}
