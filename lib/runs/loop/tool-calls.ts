import { checkChain, requireUsableAgent } from '../../agents/index.ts'
import { derivedId, limits, parseInput, RetinueError } from '../../kernel/index.ts'
import type { ToolCall } from '../../models/index.ts'
import { fillPrompt, SkillInput, skillToolName } from '../../skills/index.ts'
import type { Activity } from '../../threads/index.ts'
import { clip } from '../clip.ts'
import { prepareRun, type RunPlan } from '../prepare-run.ts'
import { executionOf } from '../records/run.ts'
import { snapshotOfAgent, snapshotOfSkill } from '../records/snapshot.ts'
import { awaitedChildren, describeOutcome } from '../records/step.ts'
import { findOutcome } from '../records/step-store.ts'
import { startExecution } from '../restart-runs.ts'
import { DelegatedTask } from '../schema.ts'
import { spareBytes } from './context.ts'
import type { Journal } from './journal.ts'
import { delegateToolName, toolsOf } from './tools.ts'
import { snapshotOf, takeClearance, type Workspace } from './workspace.ts'

const leastResultBytes = 200

type ChildPlan = Pick<RunPlan, 'snapshot' | 'text' | 'chain'> & { kind: Activity['kind'] }

/** A run that is a turn does not wait for a deferred delegate: the thread stays free to talk. */
const reportsLater = ({ run }: Journal, kind: Activity['kind']) =>
  kind === 'deferred' && run.turn !== undefined

function answer(journal: Journal, callId: string, text: string, isError: boolean) {
  const messageId = `${journal.run.id}:${journal.steps.length}:result`
  journal.emit({ type: 'TOOL_CALL_RESULT', toolCallId: callId, messageId, content: text })
  journal.add({ type: 'result', result: { type: 'tool_result', callId, text, isError } })
}

async function planChild(
  workspace: Workspace,
  call: ToolCall,
  position: number,
): Promise<ChildPlan> {
  const { deps, journal } = workspace
  const snapshot = await snapshotOf(workspace)
  if (position >= limits.toolCallsPerReply) {
    throw new RetinueError('too_large', `Make ${limits.toolCallsPerReply} calls at most at a time.`)
  }

  const skill = snapshot.skills.find(({ name }) => skillToolName(name) === call.name)
  if (skill) {
    const text = fillPrompt(skill, parseInput(SkillInput, call.input ?? {}))
    return {
      kind: 'skill',
      snapshot: snapshotOfSkill(snapshot, skill),
      text,
      chain: journal.run.chain,
    }
  }

  const delegate = snapshot.delegates.find(({ slug }) => delegateToolName(slug) === call.name)
  if (!delegate) {
    const offered = toolsOf(snapshot).map(({ name }) => name)
    throw new RetinueError(
      'not_found',
      `There is no tool ${call.name}. You have: ${offered.join(', ') || 'none'}.`,
    )
  }
  if (reportsLater(journal, delegate.mode) && journal.run.reportsInARow >= limits.reportsInARow) {
    throw new RetinueError('step_limit', 'Ask the person before you hand over any more work.')
  }
  const { task } = parseInput(DelegatedTask, call.input)
  const chain = [...journal.run.chain, { id: delegate.agentId, name: delegate.name }]
  checkChain(chain)

  const { actor } = await takeClearance(workspace)
  const agent = await requireUsableAgent(deps, actor, delegate.agentId)
  return { kind: delegate.mode, snapshot: snapshotOfAgent(deps.models, agent), text: task, chain }
}

/** Every tool is a child run. A call that cannot be made gets an error that the model can act on. */
export async function beginToolCall(workspace: Workspace, call: ToolCall, position: number) {
  const { deps, journal } = workspace
  const { run } = journal

  const planned = await planChild(workspace, call, position).catch((error: unknown) => {
    // Trying again cannot mend a cycle, so that ends the run and with it the spending.
    if (!(error instanceof RetinueError) || error.code === 'delegation_cycle') throw error
    answer(journal, call.id, `${error.code}: ${error.message}`, true)
  })
  if (!planned) return

  const { kind, ...plan } = planned
  const detached = reportsLater(journal, kind)
  const runId = derivedId('run', run.id, journal.steps.length, position)
  const child = await prepareRun(deps, {
    ...plan,
    id: runId,
    tenantId: run.tenantId,
    principalId: run.principalId,
    path: [...run.path, runId],
    parent: { id: run.id, gets: detached ? 'report' : 'signal' },
  })
  const { name } = child.run
  const subagent = { subagentRunId: runId, name, parentToolCallId: call.id, metadata: { kind } }
  journal.add({ type: 'begun', callId: call.id, child: { kind, name, runId } }, ...child.writes)
  if (detached) {
    const text = `${name} has started. Its result will arrive in this conversation later.`
    answer(journal, call.id, text, false)
  }
  await journal.save()

  // Only now, because a client that hears of a child will ask for it.
  journal.emit({ type: 'SUBAGENT_STARTED', ...subagent })
  if (detached) {
    journal.emit({
      type: 'SUBAGENT_FINISHED',
      subagentRunId: runId,
      outcome: { type: 'suspended' },
    })
    await startExecution(deps, executionOf(child.run))
  }
}

export async function collectResult(workspace: Workspace, callId: string, child: Activity) {
  const { deps, journal } = workspace
  const outcome = await findOutcome(deps, { tenantId: journal.run.tenantId, id: child.runId })
  if (!outcome) throw new Error(`Run ${child.runId} signalled before it had an outcome.`)

  const subagentRunId = child.runId
  if (outcome.status === 'succeeded') {
    journal.emit({ type: 'SUBAGENT_FINISHED', subagentRunId, outcome: { type: 'success' } })
  } else {
    const { code, detail } = outcome.error
    journal.emit({ type: 'SUBAGENT_ERROR', subagentRunId, code, message: detail })
  }

  // Results share the context evenly, so that none is lost whole. The child's run keeps all of it.
  const spare = spareBytes(deps.models, await snapshotOf(workspace), journal)
  const shareBytes = Math.max(
    leastResultBytes,
    Math.floor(spare / awaitedChildren(journal.steps).length),
  )
  answer(
    journal,
    callId,
    clip(describeOutcome(outcome), shareBytes),
    outcome.status !== 'succeeded',
  )
}
