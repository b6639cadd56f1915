import type { TenantId } from '../../kernel/index.ts'
import { BuiltInName, pinTools } from '../../tools/index.ts'
import type { RunDeps } from '../deps.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { areTooMany, isSearchable, offerBytesFor, offerOf } from './offer.ts'
import { openTools } from './open-tools.ts'
import { scriptsOf } from './package-scripts.ts'
import { isWithin } from './toolkit.ts'

type Holder = Pick<Snapshot, 'modelId' | 'grants' | 'toolLimits' | 'packages'>

const sandboxed: BuiltInName[] = ['shell', 'run_code']

/** Pins the tools behind the grants. An agent without any makes no request. */
export async function equip<Equipped extends Holder>(
  deps: RunDeps,
  tenantId: TenantId,
  holder: Equipped,
): Promise<Equipped & Pick<Snapshot, 'toolkit'>> {
  const { grants, toolLimits, modelId } = holder
  if (!grants) return holder

  const pins = await pinTools(deps, tenantId, grants.tools)
  const builtIns = BuiltInName.options
    .filter((name) => grants.tools.includes(name) && isWithin(toolLimits, name))
    .filter((name) => grants.sandbox !== 'off' || !sandboxed.includes(name))
  const pinned = await openTools(deps, tenantId, { builtIns, pins }, toolLimits)
  const tools = [...scriptsOf(holder), ...pinned]
  const isSearched = areTooMany(tools, offerBytesFor(deps.models, modelId))
  const usable = tools.filter((tool) => !isSearchable(tool)).map(({ name }) => name)
  const offered = offerOf(tools, isSearched)
  const toolkit = { builtIns: usable, pins, isSearched, offered }
  return { ...holder, toolkit }
}
