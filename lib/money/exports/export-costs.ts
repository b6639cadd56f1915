import type { Actor } from '../../kernel/index.ts'
import { eachRow } from '../ledger/each-row.ts'
import type { LedgerRow } from '../ledger/record.ts'
import { matcherOf } from '../reports/axes.ts'
import { isReported } from '../reports/sums.ts'
import { csvOf, dialects } from './csv.ts'
import { focusChargesOf } from './focus-charges.ts'
import { focusColumns } from './focus-columns.ts'
import { ledgerColumns } from './ledger-columns.ts'
import { type LedgerLine, ledgerLines } from './ledger-lines.ts'
import { type Deps, planExport, type Room } from './plan-export.ts'
import type { ExportQuery } from './schema.ts'

async function* focusLines(batches: AsyncIterable<LedgerLine[]>) {
  for await (const lines of batches) {
    // A call that the provider refused is no charge.
    const charged = lines.filter(({ row }) => isReported(row))
    yield charged.flatMap((line) => focusChargesOf(line.row).map((charge) => ({ ...line, charge })))
  }
}

/** The ledger as a file, oldest row first. No row is read until its chunk is asked for. */
export async function exportCosts(deps: Deps, actor: Actor, query: ExportQuery, room?: Room) {
  const plan = await planExport(deps, actor, query, room)
  const { fileName: name, from, to, tenant, calendar } = plan

  const matches = matcherOf(plan.filter)
  const rows = eachRow(deps.table, tenant.id, { from, to }, deps.clock.now())
  const lines = ledgerLines(deps, tenant.id, rows, (row: LedgerRow) => matches(row.owners))

  const chunks =
    query.format === 'focus'
      ? csvOf(focusColumns(tenant, calendar), dialects.data, focusLines(lines))
      : csvOf(ledgerColumns, dialects[query.decimal], lines)
  return { name, chunks }
}
