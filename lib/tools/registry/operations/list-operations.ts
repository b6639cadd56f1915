import { type Actor, type Page, RetinueError, requireRight } from '../../../kernel/index.ts'
import { requireEntry } from '../revise.ts'
import { matcherFor, pageFrom } from '../search.ts'
import type { StoreDeps, StoredEntry } from '../store.ts'
import type { EntryOperation, SearchQuery } from './schema.ts'
import { readStandings } from './standing.ts'
import { readOperations } from './store.ts'

/** Each operation as it stands, with its whole description, its schema and its binding. */
export async function readWholeOperations({ blobs }: StoreDeps, entry: StoredEntry) {
  const [standings, operations] = await Promise.all([
    readStandings(blobs, entry),
    readOperations(blobs, entry, entry.hash),
  ])
  const byName = new Map(operations.map((operation) => [operation.name, operation]))
  return standings.flatMap((standing) => {
    const operation = byName.get(standing.name)
    return operation ? { ...standing, ...operation, writes: standing.writes } : []
  })
}

export async function requireOperation(deps: StoreDeps, entry: StoredEntry, name: string) {
  const found = (await readWholeOperations(deps, entry)).find((each) => each.name === name)
  if (!found) throw new RetinueError('not_found', `${entry.name} has no operation ${name}.`)
  return found
}

export async function listOperations(
  deps: StoreDeps,
  actor: Actor,
  id: string,
  { q, cursor }: SearchQuery,
): Promise<Page<EntryOperation>> {
  requireRight(actor, 'build')
  const entry = await requireEntry(deps, { tenantId: actor.tenantId, id })
  const matches = matcherFor(q)
  const found = (await readWholeOperations(deps, entry)).filter((operation) =>
    matches(operation.name, operation.key, operation.title, operation.description),
  )
  return pageFrom(found, cursor)
}

export async function getOperation(deps: StoreDeps, actor: Actor, id: string, name: string) {
  requireRight(actor, 'build')
  return requireOperation(deps, await requireEntry(deps, { tenantId: actor.tenantId, id }), name)
}
