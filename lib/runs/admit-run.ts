import type { TenantActor } from '../kernel/index.ts'
import { admitRequest, type Terms } from '../money/index.ts'
import type { RunDeps } from './deps.ts'
import { findRepeat, type RunIdentity } from './idempotency.ts'

/** Applies the rate limits. A repeat starts nothing, so it is neither counted nor refused. */
export async function admitRun(
  deps: RunDeps,
  actor: TenantActor,
  identity: RunIdentity,
  terms: Terms,
): Promise<void> {
  if (!(await findRepeat(deps, identity))) await admitRequest(deps, actor, terms)
}
