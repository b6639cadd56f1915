import {
  type Actor,
  type Page,
  type PageQuery,
  RetinueError,
  requireRight,
} from '../../../kernel/index.ts'
import { type RegistryDeps, requireEntry, reviseEntry } from '../revise.ts'
import type { Entry } from '../schema.ts'
import { pageFrom } from '../search.ts'
import type { StoreDeps, StoredEntry } from '../store.ts'
import { viewEntry } from '../view-entries.ts'
import { compareOperations, type Difference, settingsAfter } from './compare.ts'
import type { PendingChange, ReviewInput } from './schema.ts'
import {
  type Operation,
  readOperations,
  readSettings,
  writeOperations,
  writeSettings,
} from './store.ts'

async function readPending({ blobs }: StoreDeps, entry: StoredEntry) {
  const inForce = await readOperations(blobs, entry, entry.hash)
  const listed = entry.pending ? await readOperations(blobs, entry, entry.pending.hash) : inForce
  return { inForce, differences: compareOperations(inForce, listed) }
}

export async function listChanges(
  deps: StoreDeps,
  actor: Actor,
  id: string,
  { cursor }: PageQuery,
): Promise<Page<PendingChange>> {
  requireRight(actor, 'manage')
  const entry = await requireEntry(deps, { tenantId: actor.tenantId, id })
  return pageFrom((await readPending(deps, entry)).differences, cursor)
}

function withChanges(operations: Operation[], changes: Difference<Operation>[]): Operation[] {
  const byName = new Map(operations.map((operation) => [operation.name, operation]))
  for (const { name, after } of changes) {
    if (after) byName.set(name, after)
    else byName.delete(name)
  }
  return [...byName.values()]
}

/** Takes in exactly the changes that the admin saw, or none if the server has moved on from one. */
export async function reviewChanges(
  deps: RegistryDeps,
  actor: Actor,
  id: string,
  { changeIds, decision }: ReviewInput,
): Promise<Entry> {
  requireRight(actor, 'manage')
  const { blobs } = deps

  const revised = await reviseEntry(
    deps,
    actor,
    { tenantId: actor.tenantId, id },
    async (entry) => {
      const { inForce, differences } = await readPending(deps, entry)
      const reviewed = differences.filter(({ changeId }) => changeIds.includes(changeId))
      if (!entry.pending || reviewed.length < new Set(changeIds).size) {
        const detail = `That is no longer what waits for a review on ${entry.name}. Look at its changes again.`
        throw new RetinueError('stale_revision', detail)
      }

      const settings = settingsAfter(await readSettings(blobs, entry), reviewed)
      for (const { name, after } of decision === 'switch_off' ? reviewed : []) {
        if (after) settings.set(name, { ...settings.get(name), switchedOff: true })
      }
      const count = differences.length - reviewed.length
      const tools = reviewed.map(({ name }) => name)
      return {
        changes: {
          ...(await writeOperations(blobs, entry, withChanges(inForce, reviewed))),
          settings: await writeSettings(blobs, entry, settings),
          pending: count > 0 ? { ...entry.pending, count } : null,
        },
        event: {
          type: 'entry.reviewed',
          details: { tools, switchedOff: decision === 'switch_off' },
        },
      }
    },
  )
  return viewEntry(deps, actor, revised)
}
