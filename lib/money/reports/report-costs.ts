import type { MainTable } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  invalidInput,
  requireRight,
  type TenantId,
} from '../../kernel/index.ts'
import { nameOf } from '../../tenants/index.ts'
import { formatUsd, sum } from '../amount.ts'
import { holdLifeMs } from '../budgets/account-store.ts'
import { utcDayOf, utcMonthOf } from '../calendar/utc.ts'
import type { CostAxis, CostQuery, CostReport } from '../schema.ts'
import { listRollups, listUnrolledRows, type Rollup, rollUp } from './rollup-store.ts'

type Deps = { table: MainTable; clock: Clock }
type Group = { key: string | null; label: string; amount: bigint; estimated: bigint; calls: number }

const named = (key: string | null, none = '') => ({ key, label: key ?? none })

const ownerOn: Record<CostAxis, (rollup: Rollup) => Pick<Group, 'key' | 'label'>> = {
  skill: ({ owners }) => named(owners.skill?.name ?? null, 'No skill'),
  agent: ({ owners }) => ({ key: owners.agent.id, label: owners.agent.name }),
  user: ({ owners }) => named(owners.principalId),
  team: ({ owners }) => named(owners.teamId, 'No team'),
  tag: ({ owners }) => named(owners.tag, 'No tag'),
  model: ({ owners }) => named(owners.model),
  space: ({ owners }) => named(owners.spaceId, 'No Space'),
  day: ({ day }) => named(day),
}

function resolveDays(query: CostQuery, nowMs: number) {
  const firstMs = query.from ? Date.parse(query.from) : undefined
  const lastMs = query.to ? Date.parse(query.to) : Math.max(nowMs, firstMs ?? nowMs)
  const from = firstMs === undefined ? `${utcMonthOf(lastMs)}-01` : utcDayOf(firstMs)
  const to = utcDayOf(lastMs)
  if (from > to) {
    throw invalidInput([{ field: 'from', message: `${from} is after the last day, ${to}.` }])
  }
  return { from, to }
}

/** The stream may not have reached the newest rows. A report should show a call that just ended. */
async function catchUp({ table, clock }: Deps, tenantId: TenantId) {
  const toMs = clock.now()
  const rows = await listUnrolledRows(table, tenantId, { fromMs: toMs - holdLifeMs, toMs })
  for (const row of rows) await rollUp(table, row)
}

async function namesOn(deps: Deps, tenantId: TenantId, axis: CostAxis, groups: Group[]) {
  if (axis !== 'user' && axis !== 'team') return new Map<string, string>()
  const kind = axis === 'user' ? ('principal' as const) : ('team' as const)
  const refs = groups.flatMap(({ key }) => (key === null ? [] : [{ kind, id: key }]))
  return nameOf(deps, tenantId, refs)
}

/** Days come in order; on other axes the dearest row is first. The rows sum to the total. */
export async function reportCosts(deps: Deps, actor: Actor, query: CostQuery): Promise<CostReport> {
  requireRight(actor, 'finance')
  const { from, to } = resolveDays(query, deps.clock.now())
  await catchUp(deps, actor.tenantId)

  const byKey = new Map<string | null, Group>()
  for await (const rollup of listRollups(deps.table, actor.tenantId, from, to)) {
    const owner = ownerOn[query.groupBy](rollup)
    const before = byKey.get(owner.key) ?? { amount: 0n, estimated: 0n, calls: 0 }
    byKey.set(owner.key, {
      ...owner,
      amount: before.amount + rollup.amount,
      estimated: before.estimated + rollup.estimated,
      calls: before.calls + rollup.calls,
    })
  }

  const groups = [...byKey.values()]
  if (query.groupBy !== 'day') groups.sort((a, b) => Number(b.amount - a.amount))
  const names = await namesOn(deps, actor.tenantId, query.groupBy, groups)
  return {
    from,
    to,
    totalUsd: formatUsd(sum(groups.map(({ amount }) => amount))),
    rows: groups.map(({ key, label, amount, estimated, calls }) => ({
      key,
      label: names.get(key ?? '') ?? label,
      costUsd: formatUsd(amount),
      estimatedUsd: formatUsd(estimated),
      calls,
    })),
  }
}
