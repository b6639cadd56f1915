import { requireUsableAgent } from '../agents/index.ts'
import { transact, untilUncontended } from '../aws/index.ts'
import { type Actor, requireRight } from '../kernel/index.ts'
import { checkMessage } from './check-input.ts'
import type { RunDeps } from './deps.ts'
import { findRepeat, identifyRun } from './idempotency.ts'
import { prepareRun } from './prepare-run.ts'
import { executionOf } from './records/run.ts'
import { startExecution } from './restart-runs.ts'
import type { StartRunInput } from './schema.ts'

/** Once this returns the run will be carried out, whatever happens to the host. */
export async function startRun(
  deps: RunDeps,
  actor: Actor,
  input: StartRunInput & { idempotencyKey?: string },
) {
  requireRight(actor, 'use')
  const agent = await requireUsableAgent(deps, actor, input.agentId)
  const identity = identifyRun(deps, actor, input)
  const plan = { ...identity, ...checkMessage(deps.models, agent, input.text) }

  const run = await untilUncontended(async () => {
    const prepared = await prepareRun(deps, plan)
    return (await transact(...prepared.writes)) ? prepared.run : findRepeat(deps, identity)
  })
  await startExecution(deps, executionOf(run))
  return { id: run.id }
}
