import { any, PutTransaction } from 'dynamodb-toolbox'
import { LRUCache } from 'lru-cache'
import * as z from 'zod'
import {
  type Blobs,
  defineEntity,
  type MainTable,
  queryAll,
  queryPage,
  Stashed,
  sortable,
  stash,
  unstash,
} from '../../aws/index.ts'
import type { Run, RunRef } from './run.ts'
import { runFolder, runPartition } from './run-entity.ts'
import { outcomeOf, Step } from './step.ts'

type Deps = { table: MainTable; blobs: Blobs }

const StoredStep = z.object({ step: Stashed })

const steps = defineEntity('RunStep', { step: any() })

const sortKeyOf = (index: number) => `STEP#${sortable(index)}`

function stepsFrom(run: RunRef, firstIndex: number) {
  const between: [string, string] = [sortKeyOf(firstIndex), 'STEP#~']
  return { partition: runPartition(run), range: { between } }
}

const load = (blobs: Blobs, run: RunRef, stored: z.infer<typeof StoredStep>[]) =>
  Promise.all(stored.map(({ step }) => unstash(blobs, run.tenantId, step, Step)))

export async function putStep(deps: Deps, run: RunRef, step: Step) {
  return steps(deps.table)
    .build(PutTransaction)
    .item({
      pk: runPartition(run),
      sk: sortKeyOf(step.index),
      step: await stash(deps.blobs, run.tenantId, runFolder(run), step),
    })
}

export async function listSteps(deps: Deps, run: RunRef, firstIndex = 0): Promise<Step[]> {
  return load(deps.blobs, run, await queryAll(deps.table, stepsFrom(run, firstIndex), StoredStep))
}

type Read = { step: Step; chars: number }

// A stored step never changes, so a process that has read it need not do so at the next wake.
const remembered = new WeakMap<MainTable, LRUCache<string, Read[]>>()

function memoryOf(table: MainTable) {
  const memory =
    remembered.get(table) ??
    new LRUCache<string, Read[]>({
      maxSize: 20_000_000,
      sizeCalculation: (reads) => reads.reduce((total, { chars }) => total + chars, 1000),
    })
  remembered.set(table, memory)
  return memory
}

/** The steps that decide what the run does next. Only the new ones are read from the table. */
export async function listLiveSteps(deps: Deps, run: Run): Promise<Step[]> {
  const { firstLiveStep } = run.notes
  const memory = memoryOf(deps.table)
  // An erased run's id can come again, with a reused idempotency key.
  const key = `${runPartition(run)} ${run.createdAt}`
  const known = (memory.get(key) ?? [])
    .filter(({ step }) => step.index >= firstLiveStep)
    // A query that ran beside a transaction may have seen only some of its steps.
    .filter(({ step }, position) => step.index === firstLiveStep + position)

  const fresh = await listSteps(deps, run, firstLiveStep + known.length)
  const reads = [...known, ...fresh.map((step) => ({ step, chars: JSON.stringify(step).length }))]
  if (run.finishedAt === undefined) memory.set(key, reads)
  return reads.map(({ step }) => step)
}

/** The outcome is the last step, and is there before the run tells anyone that it has ended. */
export async function findOutcome(deps: Deps, run: RunRef) {
  const query = { ...stepsFrom(run, 0), reverse: true, limit: 1 }
  const { items } = await queryPage(deps.table, query, StoredStep)
  return outcomeOf(await load(deps.blobs, run, items))
}

export async function pageSteps(deps: Deps, run: RunRef, firstIndex: number, limit: number) {
  const { items, next } = await queryPage(
    deps.table,
    { ...stepsFrom(run, firstIndex), limit },
    StoredStep,
  )
  return { steps: await load(deps.blobs, run, items), hasMore: next !== null }
}
