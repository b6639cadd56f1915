import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { Badge, countOf } from '../../ui/index.ts'

export const lacksCredential = (entry: Entry) =>
  entry.kind === 'mcp' && entry.auth.type !== 'none' && !entry.credential

/** What needs an admin's attention, or that nothing does. */
export function EntryBadges({ entry }: { entry: Entry }) {
  const { pendingCount, credential, checkError } = entry
  const isExpired = credential?.status === 'expired'
  const isShutOut = isExpired || lacksCredential(entry)
  return (
    <span className="row">
      {pendingCount > 0 && (
        <Badge tone="warning">{countOf(pendingCount, 'change')} to review</Badge>
      )}
      {lacksCredential(entry) && <Badge tone="warning">Not connected</Badge>}
      {isExpired && <Badge tone="danger">Expired</Badge>}
      {checkError && !isShutOut && <Badge tone="danger">Check failed</Badge>}
      {pendingCount === 0 && !isShutOut && !checkError && <Badge tone="good">Ready</Badge>}
    </span>
  )
}
