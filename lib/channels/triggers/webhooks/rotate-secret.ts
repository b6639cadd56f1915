import { type Actor, limits, RetinueError, requireRight } from '../../../kernel/index.ts'
import { requireOwner } from '../access.ts'
import type { TriggerDeps } from '../deps.ts'
import { revise } from '../revise.ts'
import type { RotateSecretInput } from '../schema.ts'
import { makeSecret } from './secret.ts'

const overlapMs = limits.previousSecretHours * 60 * 60 * 1000

export async function rotateSecret(
  deps: TriggerDeps,
  actor: Actor,
  id: string,
  { keepPrevious }: RotateSecretInput,
) {
  requireRight(actor, 'build')
  const { seed, secret } = await makeSecret(deps, { tenantId: actor.tenantId, id })

  await revise(deps, actor, id, async (trigger) => {
    requireOwner(actor, trigger)
    if (trigger.source.type !== 'webhook') {
      throw new RetinueError('wrong_status', 'Only a webhook has a secret, and this is a schedule.')
    }
    const [present] = trigger.seeds
    const kept = keepPrevious && present ? [{ ...present, endsAt: seed.madeAt + overlapMs }] : []
    return { changes: { seeds: [seed, ...kept] }, event: { type: 'trigger.secret_rotated' } }
  })
  return { secret }
}
