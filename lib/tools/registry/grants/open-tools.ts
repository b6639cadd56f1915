import { RetinueError, type TenantId } from '../../../kernel/index.ts'
import type { RunnableTool } from '../../context.ts'
import { checkBeforeCall } from '../../mcp/check-before-call.ts'
import { callEntry, type TokenChoice } from '../call-entry.ts'
import { requireOperation } from '../operations/list-operations.ts'
import { isOffered, readStandings, type Standing } from '../operations/standing.ts'
import { type Operation, readOperations } from '../operations/store.ts'
import { requireEntry } from '../revise.ts'
import { hostOf } from '../source.ts'
import { findByServers, rereadEntry, type StoreDeps, type StoredEntry } from '../store.ts'
import type { ToolPins } from './schema.ts'

/** Why the operation may not be called now, if it may not. */
function obstacleTo(operation: Operation, standing: Standing | undefined) {
  if (!standing) return 'has been removed from the registry'
  if (standing.switchedOff) return 'has been switched off by an admin'
  if (standing.held) return "has changed on its server, and waits for an admin's review"
  return standing.digest === operation.digest ? undefined : 'has changed since this run began'
}

function runnable(
  known: StoredEntry,
  operation: Operation,
  { writes, priceUsd }: Standing,
  choice?: TokenChoice,
): RunnableTool {
  const { name, title, description, inputSchema, binding } = operation
  return {
    ...{ name, title, description, inputSchema, writes, priceUsd },
    entryId: known.id,
    host: hostOf(known.source) ?? undefined,
    async run(deps, context, args) {
      const stored = await rereadEntry(deps.table, known)
      const entry = stored && (await checkBeforeCall(deps, stored))
      const standings = entry ? await readStandings(deps.blobs, entry) : []
      const standing = standings.find((each) => each.name === name)
      const obstacle = obstacleTo(operation, standing)
      if (!entry || obstacle) {
        throw new RetinueError('tool_unavailable', `${name} ${obstacle}, so nothing was sent.`)
      }
      return callEntry(deps, context, { entry, binding, args }, choice)
    },
  }
}

async function openPin({ blobs }: StoreDeps, entry: StoredEntry, pin: ToolPins[number]) {
  const [operations, standings] = await Promise.all([
    readOperations(blobs, entry, pin.hash),
    readStandings(blobs, entry),
  ])
  const granted = pin.names && new Set(pin.names)
  const offered = new Map(standings.filter(isOffered).map((standing) => [standing.name, standing]))
  return operations.flatMap((operation) => {
    const standing = offered.get(operation.name)
    if (!standing || standing.digest !== operation.digest) return []
    return !granted || granted.has(operation.name) ? runnable(entry, operation, standing) : []
  })
}

/**
 * The pinned tools that may be offered now, with `writes` and the price as they are now. Those that
 * have been removed, switched off, held or changed since are left out. No pins, no request.
 */
export async function openPinnedTools(
  deps: StoreDeps,
  tenantId: TenantId,
  pins: ToolPins,
): Promise<RunnableTool[]> {
  const servers = pins.map(({ server }) => server)
  const entries = await findByServers(deps.table, tenantId, servers)
  const opening = pins.map((pin) => {
    const entry = entries.find(({ id }) => id === pin.entryId)
    return entry ? openPin(deps, entry, pin) : []
  })
  return (await Promise.all(opening)).flat()
}

/** One tool, whether or not any agent has it. The caller checks rights, and `choice.agentId`. */
export async function requireRegisteredTool(
  deps: StoreDeps,
  tenantId: TenantId,
  entryId: string,
  name: string,
  choice?: TokenChoice,
): Promise<RunnableTool> {
  const entry = await requireEntry(deps, { tenantId, id: entryId })
  const operation = await requireOperation(deps, entry, name)
  const obstacle = obstacleTo(operation, operation)
  if (obstacle) throw new RetinueError('tool_unavailable', `${name} ${obstacle}.`)
  return runnable(entry, operation, operation, choice)
}
