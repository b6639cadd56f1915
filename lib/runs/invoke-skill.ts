import { requirePersonalisedAgent } from '../agents/index.ts'
import { type Actor, RetinueError, requireRight } from '../kernel/index.ts'
import { modelsUnder } from '../models/index.ts'
import { formatUsd, readTerms } from '../money/index.ts'
import { planSkillCall } from './check-input.ts'
import type { InlineHost, RunDeps } from './deps.ts'
import { identifyRun } from './idempotency.ts'
import { bookingOf } from './owners.ts'
import { costOf } from './records/step.ts'
import { runAndWait } from './run-and-wait.ts'
import type { InvokeSkillInput, SkillResult } from './schema.ts'

type Invocation = InvokeSkillInput & { agentId: string; name: string; idempotencyKey?: string }

/** Runs the skill and waits for its checked output. */
export async function invokeSkill(
  deps: RunDeps,
  actor: Actor,
  invocation: Invocation,
  host: InlineHost,
): Promise<SkillResult> {
  requireRight(actor, 'use')
  const [agent, terms] = await Promise.all([
    requirePersonalisedAgent(deps, actor, invocation.agentId),
    readTerms(deps, actor.tenantId),
  ])
  const identity = identifyRun(deps, actor, invocation)
  const plan = {
    ...identity,
    ...planSkillCall(modelsUnder(deps.models, terms), agent, invocation, 'user'),
    bookTo: bookingOf(terms, invocation),
  }
  const { steps, outcome } = await runAndWait(deps, { actor, terms }, plan, host)
  if (outcome.status !== 'succeeded') {
    const { code, detail, budget } = outcome.error
    throw new RetinueError(code, detail, { budget })
  }

  const { output, truncated } = outcome
  return { runId: identity.id, output, truncated, costUsd: formatUsd(costOf(steps)) }
}
