import { type MainTable, transact } from '../../aws/index.ts'
import { dayOfCall, type LedgerRow } from '../ledger/record.ts'
import { addToCell } from './cell-store.ts'
import { cubeNames } from './cells.ts'
import { addToDay } from './day-store.ts'
import { markOnce } from './marker-store.ts'
import { isReported, sumsOf } from './sums.ts'

/**
 * Adds a row to its day's total and cubes. A marker commits with that, so a repeat adds nothing.
 * A day that is being rebuilt turns the row away, and its rebuild adds it.
 */
export async function rollUp(table: MainTable, row: LedgerRow): Promise<void> {
  if (!isReported(row)) return

  const at = { tenantId: row.tenantId, day: dayOfCall(row) }
  const cell = { owners: row.owners, sums: sumsOf(row) }
  await transact(
    markOnce(table, row),
    addToDay(table, at, cell.sums),
    ...cubeNames.map((cube) => addToCell(table, at, cube, cell)),
  )
}
