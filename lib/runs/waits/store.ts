import { any, PutItemCommand, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import { conditionally, defineEntity, getItem, type MainTable, queryAll } from '../../aws/index.ts'
import type { Run } from '../records/run.ts'
import { runPartition } from '../records/run-entity.ts'

// Both sides write first and read second, so a signal and a wait that begin together still meet.

const signals = defineEntity('OutsideSignal', { json: any() })
const waiters = defineEntity('SignalWaiter', { runId: string() })

const rootPartition = ({ tenantId, path }: Run) => runPartition({ tenantId, id: path[0] })
const signalKey = (run: Run, name: string) => ({ pk: rootPartition(run), sk: `SIGNAL#${name}` })
const waiterPrefix = (name: string) => `WAITER#${name}#`

/** The first signal of a name stands, for the whole tree. */
export async function putOutsideSignal(table: MainTable, run: Run, name: string, json: string) {
  const put = signals(table)
    .build(PutItemCommand)
    .item({ ...signalKey(run, name), json })
    .options({ condition: { attr: 'pk', exists: false } })
  await conditionally(() => put.send())
}

export async function findOutsideSignal(table: MainTable, run: Run, name: string) {
  const stored = await getItem(table, signalKey(run, name), z.object({ json: z.string() }))
  return stored && { data: JSON.parse(stored.json) as unknown }
}

export async function putWaiter(table: MainTable, run: Run, name: string): Promise<void> {
  const item = { pk: rootPartition(run), sk: waiterPrefix(name) + run.id, runId: run.id }
  await conditionally(() => waiters(table).build(PutItemCommand).item(item).send())
}

export function listWaiters(table: MainTable, run: Run, name: string) {
  const query = { partition: rootPartition(run), range: { beginsWith: waiterPrefix(name) } }
  return queryAll(table, query, z.object({ runId: z.string() }))
}
