import { type MainTable, transact, untilUncontended, type Write } from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import { todayIn } from '../calendar/days.ts'
import type { LedgerRow } from '../ledger/record.ts'
import { isReported } from '../reports/sums.ts'
import { readTerms } from '../terms/read-terms.ts'
import { deleteSkillEnd } from './end-store.ts'
import { addStat, negateStat, type Stat, statsOfRow } from './stat.ts'
import { findStats, findUse, putMarker, replaceStat, replaceUse, withoutMarker } from './store.ts'
import { type SkillEnd, statsOfUse, type Use, useOfRow, withEnd, withRow } from './use.ts'

export function countsForSkills(row: LedgerRow): boolean {
  const { skill, viaSkills = [] } = row.owners
  return (skill !== null || viaSkills.length > 0 || row.guidance !== undefined) && isReported(row)
}

async function statWrites(table: MainTable, tenantId: TenantId, changes: Stat[]) {
  const stats = new Map<string, Stat>()
  for (const change of changes) addStat(stats, change)

  const stored = await findStats(table, tenantId, [...stats.keys()])
  for (const stat of stored) if (stat) addStat(stats, stat)
  return [...stats.values()].map((stat, index) =>
    replaceStat(table, tenantId, stat, stored[index]?.revision),
  )
}

/** The use is taken out of the stats as it stood, and put back as it stands. */
async function changeUse(
  table: MainTable,
  tenantId: TenantId,
  blank: Use,
  change: (use: Use) => Use,
) {
  const stored = await findUse(table, tenantId, blank)
  const changed = change(stored ?? blank)
  return {
    write: replaceUse(table, tenantId, changed, stored?.revision),
    changes: [...statsOfUse(stored ?? blank).map(negateStat), ...statsOfUse(changed)],
  }
}

const commit = async (...writes: Write[]) => (await transact(...writes)) || undefined

/** Adds a row to its skills' stats and to its use. A marker commits with it, so a repeat adds nothing. */
export async function countSkillRow(table: MainTable, row: LedgerRow): Promise<void> {
  if (!countsForSkills(row)) return
  const { tenantId } = row
  const blank = useOfRow(row)

  await untilUncontended(async (attempt) => {
    if (attempt > 0 && (await withoutMarker(table, [row])).length === 0) return true
    const use = blank && (await changeUse(table, tenantId, blank, (use) => withRow(use, row)))
    const writes = await statWrites(table, tenantId, [...statsOfRow(row), ...(use?.changes ?? [])])
    return commit(putMarker(table, row), ...writes, ...(use ? [use.write] : []))
  })
}

/** Moves an end into its use. The last attempt's outcome stands, so a repeat changes nothing. */
export async function countSkillEnd(deps: { table: MainTable; clock: Clock }, end: SkillEnd) {
  const { table } = deps
  const { tenantId, runId, skill, principalId, agent, attempt, outcome, computed } = end
  const { calendar } = await readTerms(deps, tenantId)
  const startDay = todayIn(calendar, end.startedAt)
  const ending = { agent, attempt, outcome, startDay, ...(computed && { computed }) }
  const blank = { runId, skill, principalId }

  await untilUncontended(async () => {
    const use = await changeUse(table, tenantId, blank, (use) => withEnd(use, ending))
    const writes = await statWrites(table, tenantId, use.changes)
    return commit(deleteSkillEnd(table, end), use.write, ...writes)
  })
}
