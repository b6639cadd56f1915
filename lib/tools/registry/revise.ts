import { announce, type Change, transact, untilUncontended, type Write } from '../../aws/index.ts'
import { type Actor, type Clock, RetinueError } from '../../kernel/index.ts'
import {
  type EntryRef,
  findEntry,
  replaceEntry,
  type StoreDeps,
  type StoredEntry,
} from './store.ts'

export type RegistryDeps = StoreDeps & { clock: Clock }

export type Author = Actor | { kind: 'system' }

/** The caller checks rights. */
export async function requireEntry({ table }: Pick<StoreDeps, 'table'>, ref: EntryRef) {
  const entry = await findEntry(table, ref)
  if (!entry) throw new RetinueError('not_found', `The registry has no entry ${ref.id}.`)
  return entry
}

export const subjectOf = ({ id, name }: StoredEntry) => ({ kind: 'entry', id, name })

export function refuseIfStale(entry: StoredEntry, revision: number | undefined): void {
  if (revision === undefined || revision === entry.revision) return
  const detail = `Someone else has changed ${entry.name}. Reload it, then make your change again.`
  throw new RetinueError('stale_revision', detail)
}

export type Revision = {
  changes: Partial<StoredEntry>
  /** Without one it is no edit, but a note such as the time of a check, and the revision stays. */
  event?: Omit<Change, 'subject'>
  writes?: Write[]
}

/** Every change to an entry goes through here. `decide` runs again if another writer gets in. */
export function reviseEntry(
  deps: RegistryDeps,
  author: Author,
  base: EntryRef & { revision?: number },
  decide: (entry: StoredEntry) => Promise<Revision>,
): Promise<StoredEntry> {
  return untilUncontended(async () => {
    const entry = await requireEntry(deps, base)
    refuseIfStale(entry, base.revision)

    const { changes, event, writes = [] } = await decide(entry)
    const revision = entry.revision + (event ? 1 : 0)
    const revised = { ...entry, ...changes, revision, writeCount: entry.writeCount + 1 }
    const announced = event
      ? [announce(deps, entry.tenantId, author, { ...event, subject: subjectOf(revised) })]
      : []
    const saved = await transact(replaceEntry(deps.table, entry, revised), ...announced, ...writes)
    return saved ? revised : undefined
  })
}
