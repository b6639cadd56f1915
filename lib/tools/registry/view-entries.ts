import {
  type Actor,
  hasRight,
  type Page,
  requireRight,
  timestampOrNull,
  toTimestamp,
} from '../../kernel/index.ts'
import { viewCommandVariables } from '../commands/variables.ts'
import { viewCredentials } from './credentials/view-credentials.ts'
import type { SearchQuery } from './operations/schema.ts'
import { requireEntry } from './revise.ts'
import type { Entry } from './schema.ts'
import { matcherFor, pageFrom } from './search.ts'
import { type EntrySource, hostOf } from './source.ts'
import { allEntries, type StoreDeps, type StoredEntry } from './store.ts'

function viewSource(actor: Actor, source: EntrySource) {
  const isAdmin = hasRight(actor, 'manage')
  switch (source.kind) {
    case 'openapi':
      return isAdmin ? source : { ...source, specUrl: null }
    case 'mcp':
      return isAdmin ? source : { ...source, url: new URL(source.url).origin }
    case 'command':
      return { ...source, variables: isAdmin ? viewCommandVariables(source.variables) : [] }
  }
}

function describe(actor: Actor, entry: StoredEntry): Entry {
  const { id, name, server, description, source, operationCount, checkError, revision } = entry
  return {
    ...viewSource(actor, source),
    ...{ id, name, server, description, operationCount, checkError, revision },
    host: hostOf(source),
    pendingCount: entry.pending?.count ?? 0,
    credential: null,
    checkedAt: timestampOrNull(entry.checkedAt ?? undefined),
    createdAt: toTimestamp(entry.createdAt),
  }
}

const readOwnCredentials = (deps: StoreDeps, entries: StoredEntry[]) =>
  viewCredentials(
    deps,
    entries.filter(({ source }) => source.kind === 'mcp'),
    null,
  )

export async function viewEntry(deps: StoreDeps, actor: Actor, entry: StoredEntry): Promise<Entry> {
  const credentials = await readOwnCredentials(deps, [entry])
  return { ...describe(actor, entry), credential: credentials.get(entry.id) ?? null }
}

export async function getEntry(deps: StoreDeps, actor: Actor, id: string): Promise<Entry> {
  requireRight(actor, 'build')
  return viewEntry(deps, actor, await requireEntry(deps, { tenantId: actor.tenantId, id }))
}

export async function listEntries(
  deps: StoreDeps,
  actor: Actor,
  { q, cursor }: SearchQuery,
): Promise<Page<Entry>> {
  requireRight(actor, 'build')
  const matches = matcherFor(q)
  const found = (await allEntries(deps.table, actor.tenantId)).filter((entry) =>
    matches(entry.name, entry.server, entry.description, hostOf(entry.source) ?? ''),
  )
  const { items, next } = pageFrom(found, cursor)
  const credentials = await readOwnCredentials(deps, items)
  const view = (entry: StoredEntry) => ({
    ...describe(actor, entry),
    credential: credentials.get(entry.id) ?? null,
  })
  return { items: items.map(view), next }
}
