import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openDatabase } from '../../infra/local/database/open-database.ts'
import { transact } from '../../lib/aws/index.ts'
import { newId, systemClock } from '../../lib/kernel/index.ts'
import { rebuildRollups, rollUp } from '../../lib/money/index.ts'
import { recordClosedCall } from '../../lib/money/ledger/store.ts'
import { addTenant } from '../../lib/tenants/tenant/store.ts'
import { aPopulation, ledgerRows } from '../support/ledger-rows.ts'
import { directoryItems, markedItems, putItems } from '../support/seed-ledger.ts'

export const month = { from: '2027-03-01', to: '2027-03-31' }

/** The end of the month's last working day, when today is at its largest and calls still run. */
export const clock = { ...systemClock, now: () => Date.parse('2027-03-31T20:00:00Z') }

export const financeOf = (tenantId) => ({
  kind: 'key',
  tenantId,
  id: 'key_bench',
  role: 'finance',
  teamIds: [],
})

const population = aPopulation({ people: 500, teams: 12, agents: 25, skills: 40 })

/** A tenant in a database of its own. `fill` gives it a month of `count` ledger rows. */
export async function startBusyTenant(count: number, log: (text: string) => void) {
  const folder = await mkdtemp(join(tmpdir(), 'retinue-bench-'))
  const { config, tables, dynoxide } = await openDatabase({ dataFolder: folder, print: log })
  const deps = { ...tables, clock }
  const createdAt = Date.parse('2027-02-01')
  const tenantId = newId('ten', createdAt)
  const booked = { rows: 0, amount: 0n }
  let lastRow: object

  function* counted(rows: Iterable<object>) {
    for (const row of rows) {
      lastRow = row
      booked.amount += row.amount
      if (++booked.rows % 100_000 === 0) log(`Wrote ${booked.rows} of ${count} rows.`)
      yield row
    }
  }

  return {
    endpoint: config.endpoint,
    deps,
    tenantId,
    /** What the ledger holds, to check each answer against. */
    booked,
    async fill() {
      const tenant = { id: tenantId, slug: 'bench', name: 'Benchmark' }
      await transact(...addTenant(deps.table, tenant, createdAt))
      await putItems(deps.table, directoryItems(tenantId, population))
      const rows = ledgerRows(tenantId, { days: month, count, population })
      await putItems(deps.table, markedItems(counted(rows)))
      log(`Building the rollups of ${count} rows from the ledger.`)
      await rebuildRollups(deps, tenantId, month)
    },
    /** One more call, after which no summary of today holds. */
    async call() {
      const [row] = counted([{ ...lastRow, callId: newId('call', clock.now()) }])
      await recordClosedCall(deps.table, row)
      await rollUp(deps.table, row)
    },
    async stop() {
      await dynoxide.stop()
      await rm(folder, { recursive: true })
    },
  }
}
