import { announce, deletePartition, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, requireRight } from '../../kernel/index.ts'
import type { ToolDeps } from '../deps.ts'
import { prepareRevocation } from '../mcp/oauth/revocation.ts'
import { requireEntry, subjectOf } from './revise.ts'
import { dropEntry, type EntryRef, entryFolder, entryPartition, type StoreDeps } from './store.ts'

/** The credentials and blobs of an entry that has been removed. Safe to repeat. */
export async function eraseEntry({ table, blobs }: StoreDeps, entry: EntryRef): Promise<void> {
  await deletePartition(table, entryPartition(entry))
  await blobs.deleteFolder(entry.tenantId, entryFolder(entry))
}

/** Whoever depends on it. `removeEntry` in lib/agents looks for those first. */
export async function discardEntry(deps: ToolDeps, actor: Actor, id: string): Promise<void> {
  requireRight(actor, 'manage')
  const ref = { tenantId: actor.tenantId, id }
  const revoke = await prepareRevocation(deps, await requireEntry(deps, ref))

  await untilUncontended(async () => {
    const entry = await requireEntry(deps, ref)
    const change = { type: 'entry.removed', subject: subjectOf(entry) } as const
    const event = announce(deps, actor.tenantId, actor, change)
    return (await transact(...dropEntry(deps.table, entry), event)) || undefined
  })
  // The event does the same, in case this is cut short.
  await Promise.all([eraseEntry(deps, ref), revoke()])
}
