import { LRUCache } from 'lru-cache'
import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { dayOfCall, type LedgerRow } from '../ledger/record.ts'
import { findCall } from '../ledger/store.ts'
import { nameOwners } from '../names/name-owners.ts'
import type { Owners } from '../owners.ts'

const rowsPerBatch = 500
const namesKept = 50_000

/** Skills and agents are named by the row itself, as they were at the time. */
const keyOn = {
  user: (owners: Owners) => owners.principalId,
  team: (owners: Owners) => owners.teamId,
  space: (owners: Owners) => owners.spaceId,
  tag: (owners: Owners) => owners.tag,
}
type NamedAxis = keyof typeof keyOn
const namedAxes = Object.keys(keyOn) as NamedAxis[]

/** A ledger row with what an export says beside it. */
export type LedgerLine = {
  row: LedgerRow
  names: Record<NamedAxis, string | null>
  /** The day of the call that the row corrects. */
  correctedDay?: string
}

async function* inBatches<Item>(items: AsyncIterable<Item>, isWanted: (item: Item) => boolean) {
  let batch: Item[] = []
  for await (const item of items) {
    if (isWanted(item)) batch.push(item)
    if (batch.length < rowsPerBatch) continue
    yield batch
    batch = []
  }
  if (batch.length > 0) yield batch
}

async function correctedDayOf(table: MainTable, { tenantId, correction }: LedgerRow) {
  if (!correction) return undefined
  const corrected = await findCall(table, tenantId, correction.callId)
  return dayOfCall(corrected?.state === 'booked' ? corrected : correction)
}

/** The wanted rows, a batch at a time. Each name is read once, however many rows have it. */
export async function* ledgerLines(
  deps: { table: MainTable },
  tenantId: TenantId,
  rows: AsyncIterable<LedgerRow>,
  isWanted: (row: LedgerRow) => boolean,
): AsyncGenerator<LedgerLine[]> {
  const known = new LRUCache<string, string>({ max: namesKept })

  async function learnNames(axis: NamedAxis, batch: LedgerRow[]) {
    const keys = new Set(batch.flatMap(({ owners }) => keyOn[axis](owners) ?? []))
    const unknown = [...keys].filter((key) => known.get(`${axis} ${key}`) === undefined)
    const references = unknown.map((key) => ({ key }))
    const nameOf = await nameOwners(deps, tenantId, axis, references)
    for (const key of unknown) known.set(`${axis} ${key}`, nameOf(key).name)
  }

  function namesOf({ owners }: LedgerRow) {
    const on = (axis: NamedAxis) => known.get(`${axis} ${keyOn[axis](owners)}`) ?? null
    return { user: on('user'), team: on('team'), space: on('space'), tag: on('tag') }
  }

  for await (const batch of inBatches(rows, isWanted)) {
    await Promise.all(namedAxes.map((axis) => learnNames(axis, batch)))
    const lines: LedgerLine[] = batch.map((row) => ({ row, names: namesOf(row) }))
    for (const line of lines.filter(({ row }) => row.correction)) {
      line.correctedDay = await correctedDayOf(deps.table, line.row)
    }
    yield lines
  }
}
