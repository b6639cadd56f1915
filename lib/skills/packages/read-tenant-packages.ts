import pMap from 'p-map'
import type { TenantId } from '../../kernel/index.ts'
import type { StoreDeps } from '../library/deps.ts'
import { readShelf, tenantShelf } from '../library/shelf-store.ts'
import type { Skill } from '../schema.ts'
import { loadSkills } from '../store.ts'

const readsAtOnce = { concurrency: 10 }

/** The latest version of each package in the tenant's library. The caller checks rights. */
export async function readTenantPackages(deps: StoreDeps, tenantId: TenantId): Promise<Skill[]> {
  const pins = (await readShelf(deps.table, tenantId, tenantShelf))
    .filter(({ head }) => head.kind === 'package')
    .map(({ head: { id, name, latestVersion } }) => ({ id, name, version: latestVersion }))
  return (await pMap(pins, (pin) => loadSkills(deps, tenantId, [pin]), readsAtOnce)).flat()
}
