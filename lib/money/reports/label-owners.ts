import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { nameOwners } from '../names/name-owners.ts'
import type { CostAxis } from '../schema.ts'
import { axes, axesOf, type Filter, type Owner } from './axes.ts'
import type { CellOwners } from './cells.ts'
import type { NamedFilter } from './schema.ts'

type Deps = { table: MainTable }

/** Returns a function that gives any of these owners the label that people know it by today. */
export async function labelOwners(deps: Deps, tenantId: TenantId, axis: CostAxis, owners: Owner[]) {
  if (axis === 'day' || axis === 'skillVersion') return ({ key, label }: Owner) => ({ key, label })

  const kept = owners.map(({ key, label }) => ({ key, name: label }))
  const nameOf = await nameOwners(deps, tenantId, axis, kept)
  return ({ key }: Owner) => ({ key, label: nameOf(key).label })
}

/** `sample` is any owners that pass the filter. Some agents have a name nowhere but in their rows. */
export const nameFilters = (deps: Deps, tenantId: TenantId, filter: Filter, sample?: CellOwners) =>
  Promise.all(
    axesOf(filter).map(async (axis): Promise<NamedFilter> => {
      const key = filter[axis] ?? null
      const label = axis === 'skillVersion' ? key?.replace(/@(?=\d+$)/, ' v') : key
      const owner = sample ? axes[axis].ownerIn(sample) : { key, label: label ?? 'No skill' }
      const labelled = await labelOwners(deps, tenantId, axis, [owner])
      return { axis, ...labelled(owner) }
    }),
  )
