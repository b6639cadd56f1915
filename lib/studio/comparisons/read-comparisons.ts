import {
  type Actor,
  Id,
  type Page,
  type PageQuery,
  RetinueError,
  requireRight,
  toTimestamp,
} from '../../kernel/index.ts'
import { type RunDeps, readBatch } from '../../runs/index.ts'
import { requireComparable } from './access.ts'
import { cheapestPassing, judgeTrial, sumUpSide } from './judge.ts'
import type { Comparison, ComparisonSummary } from './schema.ts'
import { findComparison, pageComparisons, trialKeyOf } from './store.ts'

const onBoth = <Item>(make: (side: 0 | 1) => Item): [Item, Item] => [make(0), make(1)]

/** Newest first. */
export async function listComparisons(
  deps: RunDeps,
  actor: Actor,
  skillId: string,
  { cursor }: PageQuery,
): Promise<Page<ComparisonSummary>> {
  requireRight(actor, 'use')
  const { owner } = await requireComparable(deps, actor, skillId)
  const { items, next } = await pageComparisons(deps.table, owner, cursor)
  return { items: items.map((one) => ({ ...one, createdAt: toTimestamp(one.createdAt) })), next }
}

/** As far as it has come. Whoever may compare the skill may read it, and not only its starter. */
export async function getComparison(
  deps: RunDeps,
  actor: Actor,
  skillId: string,
  id: string,
): Promise<Comparison> {
  requireRight(actor, 'use')
  const { head, owner } = await requireComparable(deps, actor, skillId)
  const record = Id.safeParse(id).success ? await findComparison(deps, owner, id) : undefined
  if (!record) {
    throw new RetinueError('not_found', `${head.name} has no comparison ${id.slice(0, 100)}.`)
  }
  const { ended, ...job } = await readBatch(deps, { tenantId: actor.tenantId, id: record.runId })

  const cases = record.cases.map(({ id, name, assertions, ignored }) => {
    const results = onBoth((side) => ({
      ...judgeTrial(ended.get(trialKeyOf(id, side)), assertions, job.finishedAt !== null),
      ignored: ignored[side],
    }))
    return { id, name, results }
  })
  const resultsOn = (side: 0 | 1) => cases.map(({ results }) => results[side])
  const sides = onBoth((side) => sumUpSide(record.sides[side], resultsOn(side)))
  return {
    ...job,
    ...{ id, sides, cases, caseCount: cases.length },
    runId: record.principalId === actor.id ? record.runId : null,
    cheapestPassing: job.status === 'succeeded' ? cheapestPassing(sides, cases.length) : null,
  }
}
