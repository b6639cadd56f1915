import type { Trigger } from '../../lib/channels/triggers/schema.ts'
import { useSession } from '../app/session.ts'
import { Badge } from '../ui/index.ts'

export function OwnerName({ id, name, removed }: Trigger['owner']) {
  const isYou = useSession().id === id
  return (
    <span className="wraps">
      {isYou ? 'You' : name} {removed && <Badge tone="warning">Removed</Badge>}
    </span>
  )
}
