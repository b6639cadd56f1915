import type { SavedScope } from '../../lib/skills/library/schema.ts'
import { useSession } from '../app/session.ts'
import { Choices } from '../ui/index.ts'

export function ScopeField(props: { value: SavedScope; onChange(scope: SavedScope): void }) {
  const { tenant } = useSession()
  const options = [
    { value: 'tenant', label: tenant.name, hint: 'Builders can add it to any agent.' },
    { value: 'user', label: 'Only me', hint: 'A personal skill, for your own chats.' },
  ] as const
  return <Choices name="scope" label="Who it is for" options={options} {...props} />
}
