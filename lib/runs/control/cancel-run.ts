import type { Actor } from '../../kernel/index.ts'
import type { RunDeps } from '../deps.ts'
import { cancelTree } from '../signals.ts'
import { requireOwnRun } from './require-own-run.ts'

/** Each run of the tree stops within seconds, in the middle of a model call if need be. */
export async function cancelRun(deps: RunDeps, actor: Actor, runId: string) {
  await cancelTree(deps, await requireOwnRun(deps, actor, runId))
  return { id: runId }
}
