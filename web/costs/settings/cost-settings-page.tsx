import './settings.css'
import { Page } from '../../ui/index.ts'
import { PricesSection } from './prices-section.tsx'
import { RateLimits } from './rate-limits.tsx'
import { TagsSection } from './tags-section.tsx'

export function CostSettingsPage() {
  return (
    <Page
      title="Cost settings"
      description="How costs are tagged and priced, and how fast work may start."
    >
      <TagsSection />
      <RateLimits />
      <PricesSection />
    </Page>
  )
}
