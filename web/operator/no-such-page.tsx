import { Compass } from 'lucide-react'
import { DeadEnd } from '../app/dead-ends.tsx'
import { ButtonLink } from '../ui/index.ts'

export const NoSuchPage = () => (
  <DeadEnd
    icon={Compass}
    title="There is no such page or tenant"
    action={<ButtonLink href="/">See all tenants</ButtonLink>}
  >
    Check the address for a typing mistake.
  </DeadEnd>
)
