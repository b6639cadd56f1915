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
import type { RunRef } from './run.ts'
import { runFolder, runPartition } from './run-entity.ts'
import { outcomeOf, Step } from './step.ts'

type Deps = { table: MainTable; blobs: Blobs }

const StoredStep = z.object({ step: Stashed })

const steps = defineEntity('RunStep', { step: any() })

const prefix = 'STEP#'
const stepsQuery = (run: RunRef) => ({
  partition: runPartition(run),
  range: { beginsWith: prefix },
})

const load = (blobs: Blobs, run: RunRef, stored: z.infer<typeof StoredStep>[]) =>
  Promise.all(stored.map(({ step }) => unstash(blobs, run.tenantId, step, Step)))

export async function putStep(deps: Deps, run: RunRef, index: number, step: Step) {
  return steps(deps.table)
    .build(PutTransaction)
    .item({
      pk: runPartition(run),
      sk: prefix + sortable(index),
      step: await stash(deps.blobs, run.tenantId, runFolder(run), step),
    })
}

export async function listSteps(deps: Deps, run: RunRef): Promise<Step[]> {
  return load(deps.blobs, run, await queryAll(deps.table, stepsQuery(run), StoredStep))
}

/** The outcome is the last step, and is there before the run tells anyone that it has ended. */
export async function findOutcome(deps: Deps, run: RunRef) {
  const query = { ...stepsQuery(run), reverse: true, limit: 1 }
  const { items } = await queryPage(deps.table, query, StoredStep)
  return outcomeOf(await load(deps.blobs, run, items))
}
