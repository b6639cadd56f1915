import { derivedId, newId, RetinueError, sha256, type TenantActor } from '../kernel/index.ts'
import type { RunDeps } from './deps.ts'
import { findRun } from './records/run-store.ts'

/** A key gives the run its id, so the run's own record is the marker that stops a repeat. */
export function identifyRun(
  deps: RunDeps,
  actor: TenantActor,
  { idempotencyKey, ...request }: { idempotencyKey?: string },
) {
  const owner = { tenantId: actor.tenantId, principalId: actor.id }
  if (!idempotencyKey) return { ...owner, id: newId('run', deps.clock.now()) }
  return {
    ...owner,
    id: derivedId('run', actor.tenantId, actor.id, idempotencyKey),
    requestHash: sha256(JSON.stringify(request)).slice(0, 32),
  }
}

export type RunIdentity = ReturnType<typeof identifyRun>

/** The run that an earlier request with the same key started. */
export async function findRepeat(deps: RunDeps, identity: RunIdentity) {
  if (!('requestHash' in identity)) return undefined
  const run = await findRun(deps.table, identity)
  if (!run || run.requestHash === identity.requestHash) return run
  const detail = 'This Idempotency-Key was used for a different request. Use a new key.'
  throw new RetinueError('idempotency_mismatch', detail)
}
