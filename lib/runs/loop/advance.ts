import { randomUUID } from 'node:crypto'
import pMap from 'p-map'
import type { Execution } from '../../aws/index.ts'
import { backoffMs, RetinueError } from '../../kernel/index.ts'
import type { Activity } from '../../threads/index.ts'
import type { RunDeps } from '../deps.ts'
import type { Progress } from '../progress.ts'
import { takeLease } from '../records/lease-store.ts'
import { findRun } from '../records/run-store.ts'
import { listSteps } from '../records/step-store.ts'
import { restartRun } from '../restart-runs.ts'
import { askModel } from './ask-model.ts'
import { conclude } from './conclude.ts'
import { tryToFinish } from './finish.ts'
import { openJournal } from './journal.ts'
import { keepAlive } from './keep-alive.ts'
import { discardInterruptedMessages } from './message-events.ts'
import { type Move, nextMove } from './next-move.ts'
import { keepsFailing, recordFailure, recoverFromFault } from './setbacks.ts'
import { beginToolCall, collectResult } from './tool-calls.ts'
import { readConversation, type Workspace } from './workspace.ts'

/** No model call starts with less time than this left in the request or task. */
const callMarginMs = 5 * 60 * 1000
const inlineChildrenAtOnce = 8
/** An execution holds 25,000 history events, so a long run moves to a fresh one in good time. */
const leasesPerExecution = 100

type Place = Pick<Workspace, 'deadlineMs' | 'inline'>

async function launch(workspace: Workspace, children: Activity[]) {
  const { deps, journal, deadlineMs } = workspace
  const { tenantId } = journal.run
  const executionFor = ({ runId }: Activity) => ({ tenantId, runId, generation: 1 })
  journal.add({ type: 'launch', runIds: children.map(({ runId }) => runId) })
  if (!workspace.inline) {
    workspace.childrenToStart.push(...children.map(executionFor))
    return
  }

  const runChild = async (child: Activity) => {
    const execution = executionFor(child)
    if (child.kind === 'deferred') return deps.workflows.start(execution)
    await handOverUnlessDone(deps, execution, takeUp(deps, execution, { deadlineMs, inline: true }))
  }
  await journal.save()
  await keepAlive(deps, journal, () =>
    pMap(children, runChild, { concurrency: inlineChildrenAtOnce }),
  )
  await journal.refreshSignals()
}

async function perform(workspace: Workspace, move: Exclude<Move, { kind: 'finish' | 'wait' }>) {
  if (keepsFailing(workspace)) {
    throw new RetinueError('internal', 'The run kept failing at the same step. Tell the operator.')
  }
  switch (move.kind) {
    case 'cancel':
      throw new RetinueError('cancelled', 'The run was stopped.')
    case 'ask':
      return askModel(workspace)
    case 'conclude':
      return conclude(workspace)
    case 'begin':
      return beginToolCall(workspace, move.call, move.position)
    case 'launch':
      return launch(workspace, move.children)
    case 'collect':
      return collectResult(workspace, move.callId, move.child)
  }
}

/** Ends this lease as the move demands. Undefined if something changed, so it must think again. */
async function tryToStop(workspace: Workspace, move: Move): Promise<Progress | undefined> {
  const { journal, childrenToStart: children } = workspace
  if (move.kind === 'finish') {
    return (await tryToFinish(workspace, move.outcome)) ? { next: 'exit' } : undefined
  }
  const status = move.kind === 'wait' ? 'waiting' : 'queued'
  if (!(await journal.tryToCommit({ status }))) return undefined
  if (status === 'queued') return { next: workspace.postponed ? 'retry' : 'advance' }
  return { next: 'park', children, signalCount: journal.run.signals.size }
}

/** The one agent loop. */
async function loop(workspace: Workspace): Promise<Progress> {
  const { deps, journal } = workspace
  const stepsAtStart = journal.steps.length
  // A task always gets one step done, or a short time limit would pass the run round for ever.
  const isOutOfTime = () =>
    deps.clock.now() > workspace.deadlineMs - callMarginMs &&
    (workspace.inline || journal.steps.length > stepsAtStart)

  for (let collisions = 0; ; ) {
    const move = nextMove(journal.run, journal.steps, workspace.conversation?.thread.inbox)
    const mustPause = move.kind === 'ask' && (workspace.postponed || isOutOfTime())

    if (move.kind === 'finish' || move.kind === 'wait' || mustPause) {
      const progress = await tryToStop(workspace, move)
      if (progress) return progress
      await deps.clock.sleep(backoffMs(collisions++, { firstMs: 5, mostMs: 500 }))
      await readConversation(workspace)
    } else if (journal.hasUnsavedSteps() && move.kind !== 'conclude') {
      await journal.save()
    } else {
      await perform(workspace, move).catch((error: unknown) => recordFailure(workspace, error))
    }
  }
}

/** Works on a leased run until it ends or must wait. A fault leaves it for the next attempt. */
export async function work(workspace: Workspace): Promise<Progress> {
  try {
    if (!workspace.conversation) await readConversation(workspace)
    return await loop(workspace)
  } catch (fault) {
    return recoverFromFault(workspace, fault)
  }
}

async function takeUp(deps: RunDeps, execution: Execution, place: Place): Promise<Progress> {
  const { tenantId, runId: id, generation } = execution
  const lease = { generation, owner: randomUUID(), nowMs: deps.clock.now() }
  const run = await takeLease(deps.table, { tenantId, id }, lease)
  if (!run) {
    const current = await findRun(deps.table, { tenantId, id })
    const isOurs = current?.generation === generation && current.finishedAt === undefined
    return { next: isOurs ? 'retry' : 'exit' }
  }

  const journal = openJournal(deps, run, await listSteps(deps, run))
  if (run.turn && run.fruitlessLeases > 1) discardInterruptedMessages(journal)
  const progress = await work({ deps, journal, ...place, childrenToStart: [] })
  if (progress.next === 'exit' || run.leaseCount % leasesPerExecution !== 0) return progress

  if (progress.next === 'park') await Promise.all(progress.children.map(deps.workflows.start))
  await restartRun(deps, run)
  return { next: 'exit' }
}

/** An inline run that must wait, or is out of time, goes on in an execution. */
export async function handOverUnlessDone(
  deps: RunDeps,
  execution: Execution,
  working: Promise<Progress>,
): Promise<void> {
  try {
    if ((await working).next !== 'exit') await deps.workflows.start(execution)
  } catch (error) {
    // The run is due, so the sweeper will start it.
    deps.log.error('A run was not handed over.', error, { runId: execution.runId })
  }
}

/** Takes the run's lease, does its next work, records it, and says what comes next. */
export const advance = (deps: RunDeps, execution: Execution, deadlineMs: number) =>
  takeUp(deps, execution, { deadlineMs, inline: false })
