import { isDeepStrictEqual } from 'node:util'
import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { type Days, lifetime } from '../calendar/periods.ts'
import { eachRow } from '../ledger/each-row.ts'
import type { LedgerRow } from '../ledger/record.ts'
import { countsForSkills } from './count.ts'
import type { Deps } from './count-missed.ts'
import { figuresOf, withoutRowSums } from './figures.ts'
import { addStat, type Stat, statId, statsOfRow } from './stat.ts'
import {
  eachStat,
  eachUse,
  findStats,
  findUse,
  listDayStats,
  listGuidanceStats,
  listLifetimeStats,
  listUserStats,
  withoutMarker,
} from './store.ts'
import { statsOfUse, type Use, useId, useOfRow, withRow } from './use.ts'

export type Drift<Item> = { wanted: Item; found: (Item & { revision: number }) | undefined }

const rowsPerBatch = 100

async function byId<Item>(items: AsyncIterable<Item> | Item[], idOf: (item: Item) => string) {
  const map = new Map<string, Item>()
  for await (const item of items) map.set(idOf(item), item)
  return map
}

export async function* batchesOfSkillRows({ table, clock }: Deps, tenantId: TenantId, days: Days) {
  const batch: LedgerRow[] = []
  for await (const row of eachRow(table, tenantId, days, clock.now())) {
    if (countsForSkills(row)) batch.push(row)
    if (batch.length === rowsPerBatch) yield batch.splice(0)
  }
  yield batch
}

/** Visits the rows that have a marker, and answers the ids of the others. */
async function visitCounted(
  deps: Deps,
  tenantId: TenantId,
  days: Days,
  visit: (row: LedgerRow) => void,
) {
  const uncountedIds: string[] = []
  for await (const rows of batchesOfSkillRows(deps, tenantId, days)) {
    const unmarked = new Set(await withoutMarker(deps.table, rows))
    for (const row of rows) {
      if (unmarked.has(row)) uncountedIds.push(row.callId)
      else visit(row)
    }
  }
  return uncountedIds
}

/** What the counted rows add up to. The ledger has no outcomes, so the uses keep theirs. */
async function recount(deps: Deps, tenantId: TenantId, stored: Map<string, Use>) {
  const uses = new Map<string, Use>()
  for (const [id, { cost: _, ...use }] of stored) uses.set(id, use)
  const stats = new Map<string, Stat>()

  const uncountedIds = await visitCounted(deps, tenantId, lifetime, (row) => {
    for (const change of statsOfRow(row)) addStat(stats, change)
    const blank = useOfRow(row)
    if (blank) uses.set(useId(blank), withRow(uses.get(useId(blank)) ?? blank, row))
  })
  for (const use of uses.values()) {
    for (const change of statsOfUse(use)) addStat(stats, change)
  }
  return { uses, stats, uncountedIds }
}

const agrees = ({ wanted, found }: Drift<Stat>) => {
  const { sums, histogram } = found ?? figuresOf({})
  return isDeepStrictEqual([wanted.sums, wanted.histogram], [sums, histogram])
}

const differing = (wantedStats: Map<string, Stat>, foundStats: Map<string, Drift<Stat>['found']>) =>
  [...wantedStats]
    .map(([id, wanted]) => ({ wanted, found: foundStats.get(id) }))
    .filter((drift) => !agrees(drift))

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
  const drift = await withoutMoved(table, tenantId, uses, differing(counted.stats, foundStats))
  return { ...drift, uncountedIds: counted.uncountedIds }
}

async function listStatsOfDays(table: MainTable, tenantId: TenantId, days: Days) {
  const stats = await Promise.all([
    listDayStats(table, tenantId, days),
    listGuidanceStats(table, tenantId, days),
  ])
  const versions = await listLifetimeStats(table, tenantId)
  for (const name of new Set(versions.map(({ skill }) => skill.name))) {
    stats.push(await listUserStats(table, tenantId, name, days))
  }
  return stats.flat()
}

/**
 * The same for the amounts of some days, from their rows alone. A use can have rows in any later
 * month, so the figures per call are taken as they are.
 */
export async function findDriftOfDays(deps: Deps, tenantId: TenantId, days: Days) {
  const foundStats = await byId(await listStatsOfDays(deps.table, tenantId, days), statId)
  const wanted = new Map<string, Stat>()
  for (const stat of foundStats.values()) addStat(wanted, { ...stat, ...withoutRowSums(stat) })

  const uncountedIds = await visitCounted(deps, tenantId, days, (row) => {
    for (const change of statsOfRow(row)) {
      if (change.period !== lifetime.key) addStat(wanted, change)
    }
  })
  const drift = await withoutMoved(deps.table, tenantId, [], differing(wanted, foundStats))
  return { ...drift, uncountedIds }
}
