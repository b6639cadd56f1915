import { gunzipSync, gzipSync } from 'node:zlib'
import { binary, number, PutItemCommand } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  conditionally,
  defineEntity,
  type MainTable,
  queryAll,
  tenantPartition,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import type { Days } from '../calendar/periods.ts'
import type { TenantDay } from './cell-store.ts'
import { type Cell, CellOwners } from './cells.ts'
import { measures, noSums, Sums } from './sums.ts'
import type { View } from './views.ts'

// A summary packs one view of a day into one item. It is only a copy, and holds for as long as the
// day's total has the revision that it had before the cells were read.

/** An item holds 400 KB. A view too large for one is read from its cells each time. */
const mostPackedBytes = 380 * 1024

const summaries = defineEntity('RollupSummary', { revision: number(), packed: binary() })

const Summary = z.object({ sk: z.string(), revision: z.int(), packed: z.instanceof(Uint8Array) })

/** It names its measures, so that it still reads rightly once there are more of them. */
const Packed = z.object({
  measures: z.array(Sums.keyof()),
  cells: z.array(z.tuple([CellOwners, z.array(z.string())])),
})

const summaryPartition = (tenantId: TenantId, view: View) =>
  tenantPartition(tenantId, 'SUMMARY', view.name)

function pack(cells: Cell[]) {
  const packed = cells.map(({ owners, sums }) => [owners, measures.map((name) => `${sums[name]}`)])
  return gzipSync(JSON.stringify({ measures, cells: packed }))
}

export function unpack(packed: Uint8Array): Cell[] {
  const { measures, cells } = Packed.parse(JSON.parse(gunzipSync(packed).toString()))
  return cells.map(([owners, figures]) => {
    const sums = { ...noSums }
    for (const [index, measure] of measures.entries()) sums[measure] = BigInt(figures[index] ?? 0)
    return { owners, sums }
  })
}

export async function putSummary(
  table: MainTable,
  { tenantId, day, revision }: TenantDay & { revision: number },
  view: View,
  cells: Cell[],
): Promise<void> {
  const packed = pack(cells)
  if (packed.length > mostPackedBytes) return

  const put = summaries(table)
    .build(PutItemCommand)
    .item({ pk: summaryPartition(tenantId, view), sk: day, revision, packed })
    .options({
      condition: {
        or: [
          { attr: 'pk', exists: false },
          { attr: 'revision', lt: revision },
        ],
      },
    })
  await conditionally(() => put.send())
}

/** By day. */
export async function readSummaries(table: MainTable, tenantId: TenantId, view: View, days: Days) {
  const partition = summaryPartition(tenantId, view)
  const range = { between: [days.from, days.to] as [string, string] }
  const found = await queryAll(table, { partition, range }, Summary)
  return new Map(found.map((summary) => [summary.sk, summary]))
}
