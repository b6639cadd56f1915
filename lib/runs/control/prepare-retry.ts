import type { RunDeps } from '../deps.ts'
import { callsOf, openCallsOf } from '../records/calls.ts'
import { eventIdsPerLease } from '../records/event-store.ts'
import type { Run } from '../records/run.ts'
import { reopenRun } from '../records/run-store.ts'
import { nextIndexOf, type Step, sinceLast, stepsOf } from '../records/step.ts'
import { listLiveSteps, putStep } from '../records/step-store.ts'

/** The calls that the failure cut short or came from. A person's "no" to an agent stands. */
function callsToRetry(steps: Step[]): string[] {
  const unread = stepsOf(sinceLast(steps, 'reply'), 'result')
  const latest = new Map(unread.map(({ result, code }) => [result.callId, code]))
  const failed = [...latest].filter(([, code]) => code !== undefined && code !== 'rejected')
  return [
    ...new Set([
      ...openCallsOf(callsOf(steps)).map(({ id }) => id),
      ...failed.map(([callId]) => callId),
      ...(stepsOf(steps, 'outcome').at(-1)?.causes ?? []),
    ]),
  ]
}

/** The writes that let an ended run go on from its last step. `caps` replace those of their ids. */
export async function prepareRetry(deps: RunDeps, ended: Run, caps: Run['caps']) {
  const now = deps.clock.now()
  const steps = await listLiveSteps(deps, ended)
  const { delegations, firstLiveStep, packages, loadedTools, notices, files, deadlineAt } =
    ended.notes
  const run: Run = {
    ...ended,
    status: 'queued',
    finishedAt: undefined,
    generation: ended.generation + 1,
    retries: ended.retries + 1,
    pastEventId: (ended.leaseCount + 1) * eventIdsPerLease - 1,
    fruitlessLeases: 0,
    excusedLeases: 0,
    caps: ended.caps.map((cap) => caps.find(({ id }) => id === cap.id) ?? cap),
    notes: {
      modelCalls: 0,
      delegations,
      firstLiveStep,
      packages,
      loadedTools,
      notices,
      files,
      deadlineAt: deadlineAt && now + (ended.timeLimitMs ?? 0),
    },
  }
  const step = { index: nextIndexOf(steps), at: now, costUsd: '0', callIds: callsToRetry(steps) }
  const writes = [
    reopenRun(deps.table, run, now),
    await putStep(deps, run, { type: 'retry', ...step }),
  ]
  return { run, writes }
}
