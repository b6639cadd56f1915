import { RetinueError } from '../../kernel/index.ts'
import type { ToolCall } from '../../models/index.ts'
import { logDecision, usualBlockMessage } from '../../tools/index.ts'
import { snapshotOf, type Workspace } from '../loop/workspace.ts'
import { nextIndexOf } from '../records/step.ts'

/** The reason names what was checked and how, and never quotes it. */
export async function logBlock(
  workspace: Workspace,
  reason: string,
  call?: Pick<ToolCall, 'id' | 'name'>,
) {
  const { run, steps } = workspace.journal
  await logDecision(workspace.deps, {
    tenantId: run.tenantId,
    id: `${run.id}:${nextIndexOf(steps)}:content:${call?.id ?? ''}`,
    verdict: { effect: 'block', rule: null, reason },
    tool: call?.name ?? null,
    args: {},
    agent: (await snapshotOf(workspace)).agent,
    principalId: run.principalId,
    runId: run.id,
  })
}

/** Logs a block, and gives the error that ends the run: in the builder's words, unless told others. */
export async function block(workspace: Workspace, reason: string, detail?: string) {
  await logBlock(workspace, reason)
  const { contentPolicy } = await snapshotOf(workspace)
  return new RetinueError(
    'content_filtered',
    detail ?? (contentPolicy?.message || usualBlockMessage),
  )
}

/** Bedrock's own wording for the block is dropped, with whatever came before it. */
export async function blockIfGuardrailStopped(workspace: Workspace, stopReason: string) {
  if (stopReason !== 'guardrail') return
  throw await block(workspace, 'The Bedrock guardrail stopped a model call.')
}
