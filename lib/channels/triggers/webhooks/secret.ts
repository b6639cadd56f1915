import { createHmac, randomBytes } from 'node:crypto'
import type { TriggerDeps } from '../deps.ts'
import type { Seed, StoredTrigger, TriggerRef } from '../store.ts'

// Checking a signature takes the secret itself, so a hash will not do. The table holds only a salt,
// which is of no use without the host's secret.

export async function keyOf(deps: TriggerDeps, { tenantId, id }: TriggerRef, { salt }: Seed) {
  const purpose = JSON.stringify(['webhook', tenantId, id, salt])
  return createHmac('sha256', await deps.hostSecret.read())
    .update(purpose)
    .digest()
}

export async function makeSecret(deps: TriggerDeps, trigger: TriggerRef) {
  const seed: Seed = { salt: randomBytes(16).toString('base64url'), madeAt: deps.clock.now() }
  const key = await keyOf(deps, trigger, seed)
  return { seed, secret: `whsec_${key.toString('base64')}` }
}

export const liveSeeds = ({ seeds }: StoredTrigger, nowMs: number) =>
  seeds.filter(({ endsAt }) => endsAt === undefined || endsAt > nowMs)
