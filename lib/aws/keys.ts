import { sha256, type TenantId } from '../kernel/index.ts'

export type ItemKey = { pk: string; sk: string }

/** The tenant leads every partition key of its data, so no store has a filter to forget. */
export const tenantPartition = (tenantId: TenantId, ...parts: (string | number)[]) =>
  ['T', tenantId, ...parts].join('#')

/** Pads a counter so that its sort key sorts as the number does. */
export const sortable = (counter: number) => String(counter).padStart(15, '0')

export const shardOf = (id: string, shardCount: number) =>
  Number.parseInt(sha256(id).slice(0, 8), 16) % shardCount
