import { announce, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, RetinueError, requireRight } from '../../kernel/index.ts'
import type { AgentDeps, StoreDeps } from '../deps.ts'
import { deepestChain } from './graph.ts'
import { readGraph } from './link-store.ts'
import type { DepthLimit, SetDepthLimitInput } from './schema.ts'
import { putSettings, readSettings } from './settings-store.ts'

export async function getDepthLimit(deps: StoreDeps, actor: Actor): Promise<DepthLimit> {
  requireRight(actor, 'build')
  const [settings, graph] = await Promise.all([
    readSettings(deps.table, actor.tenantId),
    readGraph(deps.table, actor.tenantId, 'deployed'),
  ])
  const chain = deepestChain(graph)
  return { ...settings, deepestChain: chain.length > 1 ? chain : [] }
}

/** It may go below chains that are deployed already. Their deepest calls are then refused. */
export async function setDepthLimit(
  deps: AgentDeps,
  actor: Actor,
  { maxDepth, revision }: SetDepthLimitInput,
): Promise<DepthLimit> {
  requireRight(actor, 'manage')
  const { tenantId } = actor

  await untilUncontended(async () => {
    const before = await readSettings(deps.table, tenantId)
    if (revision !== undefined && revision !== before.revision) {
      const detail = `Someone else has set the depth limit to ${before.maxDepth}. Set it again to replace that.`
      throw new RetinueError('stale_revision', detail)
    }
    const saved = await transact(
      putSettings(deps.table, tenantId, { maxDepth, revision: before.revision + 1 }),
      announce(deps, tenantId, actor, {
        type: 'depth_limit.changed',
        subject: { kind: 'depth_limit', id: tenantId },
        details: { maxDepth, previousMaxDepth: before.maxDepth },
      }),
    )
    return saved || undefined
  })
  return getDepthLimit(deps, actor)
}
