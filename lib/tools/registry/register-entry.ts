import { announce, transact, untilUncontended } from '../../aws/index.ts'
import {
  type Actor,
  limits,
  newId,
  RetinueError,
  requireRight,
  type TenantId,
} from '../../kernel/index.ts'
import type { ToolDeps } from '../deps.ts'
import { chooseServer } from './check-name.ts'
import { credentialWrite } from './credentials/keep-credential.ts'
import { takeIn } from './operations/take-in.ts'
import { subjectOf } from './revise.ts'
import type { RegisterInput, SavedEntry } from './schema.ts'
import { hostOf } from './source.ts'
import { nextCheckAfter } from './sources/discover-server.ts'
import { newSource, type ReadSource } from './sources/new-source.ts'
import { addEntry, allEntries, type EntryRef, entryFolder, type StoredEntry } from './store.ts'
import { viewEntry } from './view-entries.ts'

async function requireRoom({ table }: ToolDeps, tenantId: TenantId, name: string) {
  const others = await allEntries(table, tenantId)
  if (others.length >= limits.registryEntries) {
    const detail = `The registry holds ${limits.registryEntries} entries at most. Remove one first.`
    throw new RetinueError('too_large', detail)
  }
  return chooseServer(name, others)
}

async function build(
  deps: ToolDeps,
  identity: EntryRef & Pick<StoredEntry, 'name' | 'server' | 'description'>,
  { source, discovered }: ReadSource,
): Promise<StoredEntry> {
  const now = deps.clock.now()
  const blank = {
    ...identity,
    source,
    hash: null,
    operationCount: 0,
    settings: { json: '[]' },
    pending: null,
    checkedAt: discovered ? now : null,
    checkError: null,
    nextCheckAt: source.kind === 'mcp' ? nextCheckAfter(now) : null,
    createdAt: now,
    revision: 1,
    writeCount: 1,
  }
  return discovered ? { ...blank, ...(await takeIn(deps.blobs, blank, discovered)).changes } : blank
}

export async function registerEntry(
  deps: ToolDeps,
  actor: Actor,
  input: RegisterInput,
): Promise<SavedEntry> {
  requireRight(actor, 'manage')
  const { tenantId } = actor
  const { name, description = '' } = input
  const ref = { tenantId, id: newId('reg', deps.clock.now()) }
  const firstServer = await requireRoom(deps, tenantId, name)
  const read = await newSource(deps, ref, input)
  const credential = input.kind === 'mcp' && input.token && { ...input, token: input.token }

  const saving = untilUncontended(async (attempt) => {
    const server = attempt === 0 ? firstServer : await requireRoom(deps, tenantId, name)
    const entry = await build(deps, { ...ref, name, server, description }, read)
    const { source, operationCount } = entry
    const saved = await transact(
      ...addEntry(deps.table, entry),
      ...(credential
        ? [await credentialWrite(deps, actor, { entry, agent: null }, credential)]
        : []),
      announce(deps, tenantId, actor, {
        type: 'entry.registered',
        subject: subjectOf(entry),
        details: { kind: source.kind, host: hostOf(source), operationCount },
      }),
    )
    return saved ? entry : undefined
  })
  const entry = await saving.catch(async (error) => {
    // Any other failure may have come after the write went through.
    if (error instanceof RetinueError) await deps.blobs.deleteFolder(tenantId, entryFolder(ref))
    throw error
  })
  return { ...(await viewEntry(deps, actor, entry)), warnings: read.warnings, changes: [] }
}
