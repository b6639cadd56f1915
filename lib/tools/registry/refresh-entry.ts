import { type Actor, invalidInput, requireRight, type TenantActor } from '../../kernel/index.ts'
import type { ToolDeps } from '../deps.ts'
import { checkServer } from './check-server.ts'
import type { ChangeSummary } from './operations/schema.ts'
import { compareWithEntry, takeIn } from './operations/take-in.ts'
import { refuseIfStale, requireEntry, reviseEntry } from './revise.ts'
import type { RefreshInput, SavedEntry } from './schema.ts'
import type { SourceOf } from './source.ts'
import { loadSpec } from './sources/load-spec.ts'
import type { StoredEntry } from './store.ts'
import { viewEntry } from './view-entries.ts'

type Refreshed = { entry: StoredEntry; changes: ChangeSummary[]; warnings?: string[] }

function countsOf(changes: ChangeSummary[]) {
  const count = (type: ChangeSummary['type']) => changes.filter((each) => each.type === type).length
  return { added: count('added'), changed: count('changed'), removed: count('removed') }
}

/** The base URL stays, whatever the new spec says, so no spec can lead the tokens elsewhere. */
async function updateSpec(
  deps: ToolDeps,
  actor: TenantActor,
  asked: StoredEntry & { source: SourceOf<'openapi'> },
  { dryRun, revision, ...given }: RefreshInput,
): Promise<Refreshed> {
  const known = given.spec === undefined ? (asked.source.specUrl ?? undefined) : undefined
  const { operations, specUrl, warnings } = await loadSpec(deps, { specUrl: known, ...given })
  if (dryRun) {
    const { differences } = await compareWithEntry(deps.blobs, asked, operations)
    return { entry: asked, changes: differences, warnings }
  }

  let changes: ChangeSummary[] = []
  const entry = await reviseEntry(deps, actor, { ...asked, revision }, async (before) => {
    const taken = await takeIn(deps.blobs, before, operations)
    changes = taken.differences
    const source = { ...before.source, specUrl }
    return {
      changes: { ...taken.changes, source, checkedAt: deps.clock.now() },
      event: { type: 'entry.updated', details: countsOf(changes) },
    }
  })
  return { entry, changes, warnings }
}

function reread(deps: ToolDeps, actor: TenantActor, entry: StoredEntry, input: RefreshInput) {
  const { source, name } = entry
  if (source.kind === 'openapi') return updateSpec(deps, actor, { ...entry, source }, input)
  if (source.kind === 'mcp') return checkServer(deps, actor, entry, source)
  const message = `${name} has nothing to read its operations from. Edit them instead.`
  throw invalidInput([{ field: '', message }])
}

/** Reads an API's new spec, or asks an MCP server for its tools again, and tells what changed. */
export async function refreshEntry(
  deps: ToolDeps,
  actor: Actor,
  id: string,
  input: RefreshInput = {},
): Promise<SavedEntry> {
  requireRight(actor, 'manage')
  const before = await requireEntry(deps, { tenantId: actor.tenantId, id })
  refuseIfStale(before, input.revision)

  const { entry, changes, warnings = [] }: Refreshed = await reread(deps, actor, before, input)
  return { ...(await viewEntry(deps, actor, entry)), changes, warnings }
}
