import { any, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  type MainTable,
  queryAll,
  sortable,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'

/** What a call and its corrections come to, and whose cost that is. */
const Standing = z.object({
  amount: Amount,
  estimated: z.boolean(),
  teamId: z.string().nullable(),
  tag: z.string().nullable(),
})
export type Standing = z.infer<typeof Standing>

const Correction = z.object({
  /** From 1, for each call. */
  number: z.int(),
  at: z.number(),
  day: z.string(),
  byId: z.string(),
  reason: z.string(),
  after: Standing,
  rows: z.array(z.object({ id: z.string(), amount: Amount })),
  /** Hashes of the caller's idempotency key, and of what they asked for. */
  request: z.object({ key: z.string(), content: z.string() }).optional(),
})
export type Correction = z.infer<typeof Correction>

const corrections = defineEntity('Correction', {
  number: number(),
  at: number(),
  day: string(),
  byId: string(),
  reason: string(),
  after: any(),
  rows: any(),
  request: any().optional(),
})

type CallRef = { tenantId: TenantId; callId: string }

const partitionOf = ({ tenantId, callId }: CallRef) =>
  tenantPartition(tenantId, 'CORRECTIONS', callId)

export const listCorrections = (table: MainTable, call: CallRef) =>
  queryAll(table, { partition: partitionOf(call) }, Correction)

/** Refused if another has taken its number, so each correction starts from the one before. */
export const addCorrection = (table: MainTable, call: CallRef, correction: Correction): Write =>
  corrections(table)
    .build(PutTransaction)
    .item({ pk: partitionOf(call), sk: sortable(correction.number), ...correction })
    .options({ condition: { attr: 'pk', exists: false } })
