import { TransactWriteCommand } from '@aws-sdk/lib-dynamodb'
import pMap from 'p-map'
import { timeOfId } from '../../lib/kernel/index.ts'
import { rebuildRollups } from '../../lib/money/index.ts'
import { callKey, ledgerRowEntityName } from '../../lib/money/ledger/store.ts'
import { entryKey } from '../../lib/tenants/directory/store.ts'
import { aPopulation, ledgerRows } from './ledger-rows.ts'

function* inBatches(items: Iterable<object>) {
  const batch = []
  for (const item of items) if (batch.push(item) === 100) yield batch.splice(0)
  if (batch.length > 0) yield batch
}

/** In transactions, which the local engine takes twice as fast as batches. */
export async function putItems(table, items: Iterable<object>) {
  function put(batch) {
    const TransactItems = batch.map((Item) => ({ Put: { TableName: table.getName(), Item } }))
    return table.getDocumentClient().send(new TransactWriteCommand({ TransactItems }))
  }
  await pMap(inBatches(items), put, { concurrency: 2 })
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

/** Puts the people and teams in the directory, so that they have names. Nobody can sign in. */
export function* directoryItems(tenantId: string, { people, teams }) {
  for (const team of teams) yield { ...entryKey(tenantId, team.id), _et: 'Team', ...team }
  for (const [index, { id, name, teamId }] of people.entries()) {
    const person = { tenantId, id, name, email: `member-${index + 1}@example.com`, role: 'member' }
    const teamIds = teamId ? [teamId] : []
    yield {
      ...entryKey(tenantId, id),
      _et: 'Person',
      ...person,
      teamIds,
      invitedAt: 0,
      revision: 1,
    }
  }
}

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
  if (!population) await putItems(deps.table, directoryItems(tenantId, owners))
  await putItems(deps.table, markedItems(rows))
  await rebuildRollups(deps, tenantId, days)
  return { rows, ...owners }
}
