import { $add, $delete, UpdateItemCommand, UpdateTransaction } from 'dynamodb-toolbox'
import { conditionally, type Execution, type MainTable, type Write } from '../../aws/index.ts'
import { leaseMs, Run, type RunRef } from './run.ts'
import { hasSignalCount, isUnfinished, runDueAt, runKey, runs } from './run-entity.ts'

export type SignalChange = { add: string } | { remove: string }

// Bringing the run's due time forward means that the sweeper makes up for a lost wake-up.
const signalled = (run: RunRef, change: SignalChange, nowMs: number) => ({
  ...runKey(run),
  ...runDueAt(run, nowMs + leaseMs),
  signals: 'add' in change ? $add(new Set([change.add])) : $delete(new Set([change.remove])),
  signalCount: $add(1),
})

/** Returns the run, with any token to wake. Undefined if it has ended. */
export async function storeSignal(
  table: MainTable,
  run: RunRef,
  change: SignalChange,
  nowMs: number,
) {
  const update = runs(table)
    .build(UpdateItemCommand)
    .item(signalled(run, change, nowMs))
    .options({ condition: isUnfinished, returnValues: 'ALL_NEW' })
  const stored = await conditionally(() => update.send())
  return stored && Run.parse(stored.Attributes)
}

/** A signal as part of a transaction. The caller wakes the run afterwards. */
export const signalWrite = (table: MainTable, run: RunRef, signal: string, nowMs: number): Write =>
  runs(table)
    .build(UpdateTransaction)
    .item(signalled(run, { add: signal }, nowMs))
    .options({ condition: isUnfinished })

/** False if there is no longer any reason to wait: a signal has come, or the run has moved on. */
export async function storeTaskToken(
  table: MainTable,
  { tenantId, runId, generation }: Execution,
  { signalCount, taskToken }: { signalCount: number; taskToken: string },
): Promise<boolean> {
  const update = runs(table)
    .build(UpdateItemCommand)
    .item({ ...runKey({ tenantId, id: runId }), taskToken })
    .options({
      condition: {
        and: [
          { attr: 'status', eq: 'waiting' },
          { attr: 'generation', eq: generation },
          hasSignalCount(signalCount),
        ],
      },
    })
  return (await conditionally(() => update.send())) !== undefined
}
