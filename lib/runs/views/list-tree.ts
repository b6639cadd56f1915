import { unstash } from '../../aws/index.ts'
import { type Actor, limits, type Page, type PageQuery } from '../../kernel/index.ts'
import type { RunDeps } from '../deps.ts'
import { pageDescendants } from '../records/member-store.ts'
import type { Run } from '../records/run.ts'
import { findRuns } from '../records/run-store.ts'
import { Decision } from '../requests/schema.ts'
import { findRequests } from '../requests/store.ts'
import { requireReadableRun } from '../sharing/access.ts'
import type { TreeNode } from './schema.ts'
import { costsBelow, summariseRun } from './summarise-run.ts'

async function readDecisions({ table, blobs }: RunDeps, runs: Run[]) {
  const answered = runs.filter(({ kind, status }) => kind === 'request' && status === 'succeeded')
  const requests = await findRequests(table, answered)
  const decisions = requests.map(async ({ tenantId, id, decided }) => {
    const decision = decided && (await unstash(blobs, tenantId, decided.decision, Decision))
    return [id, decision?.action] as const
  })
  return new Map(await Promise.all(decisions))
}

/** Every run below this one, oldest first, so each comes after its parent. */
export async function listTree(
  deps: RunDeps,
  actor: Actor,
  runId: string,
  { cursor }: PageQuery,
): Promise<Page<TreeNode>> {
  const { run } = await requireReadableRun(deps, actor, runId)
  const { items, next } = await pageDescendants(deps.table, run, {
    cursor,
    limit: limits.pageItems,
  })
  // In this order, so that a run that has ended is shown with all of its cost.
  const members = await findRuns(deps.table, items)
  const { total } = await costsBelow(deps.table, run)
  const decisions = await readDecisions(deps, members)
  const excerpts = new Map(items.map(({ id, excerpt }) => [id, excerpt]))
  return {
    items: members.map((member) => ({
      ...summariseRun(member, total.get(member.id)),
      parentId: member.parent?.id ?? null,
      excerpt: excerpts.get(member.id) ?? '',
      label: member.label ?? null,
      decision: decisions.get(member.id) ?? null,
    })),
    next,
  }
}
