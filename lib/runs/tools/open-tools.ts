import type { TenantId } from '../../kernel/index.ts'
import { builtInTools, openPinnedTools, type RunnableTool } from '../../tools/index.ts'
import type { RunDeps } from '../deps.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { isWithin, type Toolkit } from './toolkit.ts'

/** The pinned tools that the edges above the run allow. */
export async function openTools(
  deps: RunDeps,
  tenantId: TenantId,
  { builtIns, pins }: Pick<Toolkit, 'builtIns' | 'pins'>,
  toolLimits: Snapshot['toolLimits'],
): Promise<RunnableTool[]> {
  const opened = await Promise.all([
    builtInTools(deps, tenantId, builtIns),
    openPinnedTools(deps, tenantId, pins),
  ])
  return opened.flat().filter(({ name }) => isWithin(toolLimits, name))
}
