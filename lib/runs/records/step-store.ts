import { any, PutTransaction } from 'dynamodb-toolbox'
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

/** The steps that decide what the run does next. They are few, however long it has run. */
export const listLiveSteps = (deps: Deps, run: Run) => listSteps(deps, run, run.notes.firstLiveStep)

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
