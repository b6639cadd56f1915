import { BatchWriteCommand } from '@aws-sdk/lib-dynamodb'
import pMap from 'p-map'
import { timeOfId } from '../../lib/kernel/index.ts'
import { rebuildRollups } from '../../lib/money/index.ts'
import { callKey, ledgerRowEntityName } from '../../lib/money/ledger/store.ts'
import { aPopulation, ledgerRows } from './ledger-rows.ts'

function* inBatches(items: Iterable<object>) {
  const batch = []
  for (const item of items) if (batch.push(item) === 25) yield batch.splice(0)
  if (batch.length > 0) yield batch
}

export async function putItems(table, items: Iterable<object>) {
  async function put(batch) {
    const RequestItems = { [table.getName()]: batch.map((Item) => ({ PutRequest: { Item } })) }
    const reply = await table.getDocumentClient().send(new BatchWriteCommand({ RequestItems }))
    if (Object.keys(reply.UnprocessedItems ?? {}).length > 0) throw new Error('A write was lost.')
  }
  await pMap(inBatches(items), put, { concurrency: 3 })
}

/** Each row with the marker that the stream leaves beside it. Only a rebuild will count them. */
export function* markedItems(rows: Iterable<object>) {
  for (const row of rows) {
    const { pk, sk } = callKey(row.tenantId, row.callId)
    const marker = { state: 'rolled_up', callId: row.callId }
    yield { pk, sk: `${sk}#ROLLED`, _et: 'RollupMarker', format: 1, ...marker }
    yield { pk, sk, _et: ledgerRowEntityName, format: 1, ...row }
  }
}

/** Names for the people and teams, kept as those of people who have left, who need no address. */
export const nameItems = (tenantId: string, { people, teams }) => [
  ...people.map(({ id, name }) => ({ pk: `T#${tenantId}#FORMER`, sk: id, id, name, removedAt: 0 })),
  ...teams.map(({ id, name }) => ({ pk: `T#${tenantId}#FORMER`, sk: id, id, name, removedAt: 0 })),
]

/**
 * Fills these days with a believable ledger and its rollups, but charges no budget. The tenant
 * must be as old as the first day: make it on a `givenClock`, and skip forward.
 * Give a population of your own to have real people, teams or agents own the rows.
 */
export async function seedLedger(deps, tenantId, { days, count = 300, seed = 1, population }) {
  if (timeOfId(tenantId) > Date.parse(days.from) + 24 * 60 * 60 * 1000) {
    throw new Error(`The tenant was made after ${days.from}, so those rows would not be read.`)
  }
  const owners = population ?? aPopulation()
  const plan = { days, count, seed, population: owners, untilMs: deps.clock.now() }
  const rows = [...ledgerRows(tenantId, plan)]
  if (!population) await putItems(deps.table, nameItems(tenantId, owners))
  await putItems(deps.table, markedItems(rows))
  await rebuildRollups(deps, tenantId, days)
  return { rows, ...owners }
}
