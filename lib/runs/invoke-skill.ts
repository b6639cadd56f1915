import { requireUsableAgent } from '../agents/index.ts'
import { transact, untilUncontended } from '../aws/index.ts'
import { type Actor, RetinueError, requireRight } from '../kernel/index.ts'
import { modelsUnder } from '../models/index.ts'
import { formatUsd, readTerms } from '../money/index.ts'
import { admitRun } from './admit-run.ts'
import { planSkillCall } from './check-input.ts'
import type { InlineHost, RunDeps } from './deps.ts'
import { feedOf } from './follow-run.ts'
import { findRepeat, identifyRun } from './idempotency.ts'
import { bookingOf } from './owners.ts'
import { prepareRun } from './prepare-run.ts'
import { costOf, outcomeOf } from './records/step.ts'
import { listSteps } from './records/step-store.ts'
import { runInline } from './run-inline.ts'
import type { InvokeSkillInput, SkillResult } from './schema.ts'

type Invocation = InvokeSkillInput & { agentId: string; name: string; idempotencyKey?: string }

const replyMarginMs = 10_000

/** Runs the skill and waits for its checked output. */
export async function invokeSkill(
  deps: RunDeps,
  actor: Actor,
  invocation: Invocation,
  host: InlineHost,
): Promise<SkillResult> {
  requireRight(actor, 'use')
  const [agent, terms] = await Promise.all([
    requireUsableAgent(deps, actor, invocation.agentId),
    readTerms(deps, actor.tenantId),
  ])
  const identity = identifyRun(deps, actor, invocation)
  const plan = {
    ...identity,
    ...planSkillCall(modelsUnder(deps.models, terms), agent, invocation, 'user'),
    bookTo: bookingOf(terms, invocation),
    inline: true,
  }
  await admitRun(deps, actor, identity, terms)

  const feed = await untilUncontended(async () => {
    const prepared = await prepareRun(deps, plan)
    if (await transact(...prepared.writes)) {
      return runInline(deps, prepared, { clearance: { actor, terms } }, host)
    }
    const repeat = await findRepeat(deps, identity)
    return repeat && feedOf(deps, repeat)
  })
  const patience = AbortSignal.timeout(
    Math.max(0, host.deadlineMs - replyMarginMs - deps.clock.now()),
  )
  for await (const _ of feed(patience));

  const steps = await listSteps(deps, identity)
  const outcome = outcomeOf(steps)
  if (!outcome) {
    const detail = `The skill is still running. Get its result from /api/runs/${identity.id}.`
    throw new RetinueError('busy', detail)
  }
  if (outcome.status !== 'succeeded') {
    const { code, detail, budget } = outcome.error
    throw new RetinueError(code, detail, { budget })
  }

  const { output, truncated } = outcome
  return { runId: identity.id, output, truncated, costUsd: formatUsd(costOf(steps)) }
}
