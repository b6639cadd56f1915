import { any, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItem,
  type MainTable,
  queryPage,
  Stashed,
  stash,
  unstash,
} from '../../aws/index.ts'
import { firstIdAt, sha256, type TenantId } from '../../kernel/index.ts'
import type { RunDeps } from '../../runs/index.ts'
import { CaseSummary, skillFolder, skillPartition } from '../../skills/index.ts'
import { pairOf, Side } from './schema.ts'

// The results are the steps of the comparison's run. This says what they are to be judged by.

/** A case as it was when the comparison began, so that later edits change no result. */
const ComparedCase = CaseSummary.pick({ id: true, name: true, assertions: true }).extend({
  ignored: pairOf(z.array(z.string())),
})
export type ComparedCase = z.infer<typeof ComparedCase>

const StoredComparison = z.object({
  id: z.string(),
  runId: z.string(),
  principalId: z.string(),
  createdAt: z.number(),
  sides: pairOf(Side),
  caseCount: z.int(),
  cases: Stashed,
})
type ComparisonRecord = Omit<z.infer<typeof StoredComparison>, 'cases'> & { cases: ComparedCase[] }

type Owner = { tenantId: TenantId; skillId: string }

const comparisons = defineEntity('SkillComparison', {
  id: string(),
  runId: string(),
  principalId: string(),
  createdAt: number(),
  sides: any(),
  caseCount: number(),
  cases: any(),
})

const prefix = 'COMPARISON#'

const keyOf = ({ tenantId, skillId }: Owner, id: string) => ({
  pk: skillPartition(tenantId, skillId),
  sk: prefix + id,
})

/** It sorts by time, and a repeated request finds it again through its run. */
export const comparisonIdOf = (run: { id: string; createdAt: number }) =>
  firstIdAt('cmp', run.createdAt) + sha256(run.id).slice(0, 17)

export const trialKeyOf = (caseId: string, side: number) => `${caseId}/${side}`

export async function putComparison(deps: RunDeps, owner: Owner, record: ComparisonRecord) {
  const cases = await stash(deps.blobs, owner.tenantId, skillFolder(owner.skillId), record.cases)
  return comparisons(deps.table)
    .build(PutTransaction)
    .item({ ...keyOf(owner, record.id), ...record, cases })
}

export async function findComparison(deps: RunDeps, owner: Owner, id: string) {
  const stored = await getItem(deps.table, keyOf(owner, id), StoredComparison)
  if (!stored) return undefined
  const cases = await unstash(deps.blobs, owner.tenantId, stored.cases, z.array(ComparedCase))
  return { ...stored, cases }
}

/** Newest first. */
export function pageComparisons(table: MainTable, owner: Owner, cursor: string | undefined) {
  const { pk: partition, sk: beginsWith } = keyOf(owner, '')
  const query = { partition, range: { beginsWith }, reverse: true, cursor }
  return queryPage(table, query, StoredComparison)
}
