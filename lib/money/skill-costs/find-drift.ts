import { isDeepStrictEqual } from 'node:util'
import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { lifetime } from '../calendar/periods.ts'
import { eachRow } from '../ledger/each-row.ts'
import type { LedgerRow } from '../ledger/record.ts'
import { countsForSkills } from './count.ts'
import type { Deps } from './count-missed.ts'
import { figuresOf } from './figures.ts'
import { addStat, type Stat, statId, statsOfRow } from './stat.ts'
import { eachStat, eachUse, findStats, findUse, withoutMarker } from './store.ts'
import { statsOfUse, type Use, useId, useOfRow, withRow } from './use.ts'

export type Drift<Item> = { wanted: Item; found: (Item & { revision: number }) | undefined }

const rowsPerBatch = 100

async function byId<Item>(items: AsyncIterable<Item>, idOf: (item: Item) => string) {
  const map = new Map<string, Item>()
  for await (const item of items) map.set(idOf(item), item)
  return map
}

async function* batchesOfSkillRows({ table, clock }: Deps, tenantId: TenantId) {
  const batch: LedgerRow[] = []
  for await (const row of eachRow(table, tenantId, lifetime, clock.now())) {
    if (countsForSkills(row)) batch.push(row)
    if (batch.length === rowsPerBatch) yield batch.splice(0)
  }
  yield batch
}

/** What the rows that have a marker add up to. The ledger has no outcomes, so the uses keep theirs. */
async function recount(deps: Deps, tenantId: TenantId, stored: Map<string, Use>) {
  const uses = new Map<string, Use>()
  for (const [id, { cost: _, ...use }] of stored) uses.set(id, use)
  const stats = new Map<string, Stat>()
  const uncountedIds: string[] = []

  for await (const rows of batchesOfSkillRows(deps, tenantId)) {
    const unmarked = new Set(await withoutMarker(deps.table, rows))
    uncountedIds.push(...[...unmarked].map(({ callId }) => callId))
    for (const row of rows.filter((each) => !unmarked.has(each))) {
      for (const change of statsOfRow(row)) addStat(stats, change)
      const blank = useOfRow(row)
      if (blank) uses.set(useId(blank), withRow(uses.get(useId(blank)) ?? blank, row))
    }
  }
  for (const use of uses.values()) {
    for (const change of statsOfUse(use)) addStat(stats, change)
  }
  return { uses, stats, uncountedIds }
}

const agrees = ({ wanted, found }: Drift<Stat>) => {
  const { sums, histogram } = found ?? figuresOf({})
  return isDeepStrictEqual([wanted.sums, wanted.histogram], [sums, histogram])
}

/** An item that changed while the ledger was being read cannot be judged by that reading. */
async function withoutMoved(
  table: MainTable,
  tenantId: TenantId,
  uses: Drift<Use>[],
  stats: Drift<Stat>[],
) {
  const stillUses: Drift<Use>[] = []
  for (const drift of uses) {
    const now = await findUse(table, tenantId, drift.wanted)
    if (now?.revision === drift.found?.revision) stillUses.push(drift)
  }
  const ids = stats.map(({ wanted }) => statId(wanted))
  const now = await findStats(table, tenantId, ids)
  const stillStats = stats.filter(({ found }, index) => now[index]?.revision === found?.revision)
  return { uses: stillUses, stats: stillStats }
}

/**
 * Where the stored uses and stats differ from the ledger. The stats are read first: whatever is
 * counted after that raises the revision of all that it touches.
 */
export async function findDrift(deps: Deps, tenantId: TenantId) {
  const { table } = deps
  const foundStats = await byId(eachStat(table, tenantId), statId)
  const foundUses = await byId(eachUse(table, tenantId), useId)
  const counted = await recount(deps, tenantId, foundUses)
  for (const stat of foundStats.values()) addStat(counted.stats, { ...stat, ...figuresOf({}) })

  const uses = [...counted.uses]
    .map(([id, wanted]) => ({ wanted, found: foundUses.get(id) }))
    .filter(({ wanted, found }) => !isDeepStrictEqual(wanted.cost, found?.cost))
  const stats = [...counted.stats]
    .map(([id, wanted]) => ({ wanted, found: foundStats.get(id) }))
    .filter((drift) => !agrees(drift))
  const drift = await withoutMoved(table, tenantId, uses, stats)
  return { ...drift, uncountedIds: counted.uncountedIds }
}
