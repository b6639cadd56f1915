import { QueryCommand } from 'dynamodb-toolbox'
import * as z from 'zod'
import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { LedgerRow } from '../ledger/record.ts'
import { ledgerPartitions } from '../ledger/store.ts'
import { axesOf, type Filter } from './axes.ts'
import type { OwnerAxis } from './schema.ts'

/** Where a row keeps its key on each axis, and what is null if it has no owner there. */
const paths: Record<OwnerAxis, { key: string; none?: string }> = {
  skill: { key: 'skill.name', none: 'skill' },
  skillVersion: { key: 'skill.name', none: 'skill' },
  agent: { key: 'agent.id' },
  purpose: { key: 'purpose' },
  model: { key: 'model' },
  team: { key: 'teamId' },
  user: { key: 'principalId' },
  space: { key: 'spaceId' },
  tag: { key: 'tag' },
}

/** Spares sending most rows that are not wanted. It lets every version of a skill through. */
function conditionsOf(filter: Filter) {
  return axesOf(filter).map((axis) => {
    const { key, none = key } = paths[axis]
    const wanted = filter[axis] ?? null
    if (wanted === null) return { attr: `owners.${none}`, type: 'NULL' as const }
    return {
      attr: `owners.${key}`,
      eq: axis === 'skillVersion' ? wanted.replace(/@\d+$/, '') : wanted,
    }
  })
}

const Stop = z.object({ sk: z.string() }).optional()

/** A stretch of one UTC month, between two call ids. */
export type Stretch = { month: string; fromId: string; beforeId: string }

/**
 * Reads back from the end of a stretch, at most so many items of each shard. Gives the rows, newest
 * first, and the id down to which every shard has been read.
 */
export async function searchLedger(
  table: MainTable,
  tenantId: TenantId,
  { month, fromId, beforeId }: Stretch,
  { filter, itemsPerShard }: { filter: Filter; itemsPerShard: number },
): Promise<{ rows: LedgerRow[]; reachedId: string }> {
  const pages = await Promise.all(
    ledgerPartitions(tenantId, month).map((partition) =>
      table
        .build(QueryCommand)
        .query({ partition, range: { between: [fromId, beforeId] } })
        .options({
          consistent: true,
          reverse: true,
          limit: itemsPerShard,
          filter: { and: [{ attr: 'state', eq: 'booked' }, ...conditionsOf(filter)] },
        })
        .send(),
    ),
  )

  const stops = pages.map(({ LastEvaluatedKey }) => Stop.parse(LastEvaluatedKey)?.sk ?? fromId)
  const reachedId = stops.sort().at(-1) ?? fromId
  const rows = pages
    .flatMap(({ Items = [] }) => Items.map((item) => LedgerRow.parse(item)))
    .filter(({ callId }) => callId >= reachedId && callId < beforeId)
    .sort((a, b) => (a.callId < b.callId ? 1 : -1))
  return { rows, reachedId }
}
