import { invalidInput, type TenantId } from '../../kernel/index.ts'
import type { Days } from '../calendar/periods.ts'
import type { CostAxis } from '../schema.ts'
import { axes, axesOf, type Filter, matcherOf, type Owner, ownerOn } from './axes.ts'
import { catchUp } from './catch-up.ts'
import { type Deps, eachDayOfCells } from './read-cells.ts'
import { addSums, noSums, type Sums } from './sums.ts'
import { viewWith } from './views.ts'

export type Total = Owner & Sums

function viewFor(involved: CostAxis[]) {
  const ownerAxes = [...new Set(involved)].filter((axis) => axis !== 'day')
  if (ownerAxes.length === 0) return undefined

  const view = viewWith(ownerAxes.map((axis) => axes[axis].field))
  if (view) return view
  const message =
    `Costs are not summed by ${ownerAxes.join(' and ')} together. A user, Space or tag combines ` +
    'only with those and with a team. The list of calls and the export take any owners.'
  throw invalidInput([{ field: 'groupBy', message }])
}

/** Each cell that passes the filter. Its owners are known on the axes that are named. */
export async function* eachMatch(
  deps: Deps,
  tenantId: TenantId,
  days: Days,
  { by, filter }: { by: CostAxis[]; filter: Filter },
) {
  const view = viewFor([...by, ...axesOf(filter)])
  const matches = matcherOf(filter)
  for await (const { day, cells } of eachDayOfCells(deps, tenantId, days, view)) {
    yield { day, cells: cells.filter(({ owners }) => matches(owners)) }
  }
}

/** Something that was renamed takes the last label that is added. */
export function addToTotals(totals: Map<string | null, Total>, owner: Owner, sums: Sums) {
  const total = totals.get(owner.key) ?? { ...owner, ...noSums }
  total.label = owner.label
  addSums(total, sums)
  totals.set(owner.key, total)
}

const dearestFirst = (a: Total, b: Total) =>
  Number(b.amount - a.amount) || a.label.localeCompare(b.label)

/** Days come in order. On other axes the dearest is first. */
export const inOrder = (totals: Iterable<Total>, axis: CostAxis) =>
  [...totals].sort(axis === 'day' ? (a, b) => a.label.localeCompare(b.label) : dearestFirst)

/** What each owner on one axis spent in these days. It checks no rights. */
export async function readTotals(
  deps: Deps,
  tenantId: TenantId,
  days: Days,
  axis: CostAxis,
  filter: Filter = {},
): Promise<Total[]> {
  await catchUp(deps, tenantId)

  const totals = new Map<string | null, Total>()
  for await (const { day, cells } of eachMatch(deps, tenantId, days, { by: [axis], filter })) {
    for (const { owners, sums } of cells) addToTotals(totals, ownerOn(axis, day, owners), sums)
  }
  return inOrder(totals.values(), axis)
}
