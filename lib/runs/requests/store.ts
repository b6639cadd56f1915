import {
  $remove,
  $set,
  any,
  number,
  PutTransaction,
  string,
  UpdateTransaction,
} from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItem,
  getItems,
  type MainTable,
  queryPage,
  Stashed,
  sortable,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import { limits, TenantId } from '../../kernel/index.ts'
import { Question } from '../errand.ts'
import type { RunRef } from '../records/run.ts'
import { runPartition } from '../records/run-entity.ts'
import { RequestSummary } from './schema.ts'

export const Request = z.object({
  tenantId: TenantId,
  id: z.string(),
  question: Question,
  /** Whose inbox it is in: a principal's id, or a role. */
  addressee: z.string(),
  excerpt: z.string(),
  chain: z.array(z.object({ id: z.string(), name: z.string() })),
  starterId: z.string(),
  /** The chat that the reply will be reported to, if nothing else waits for it. */
  threadId: z.string().optional(),
  status: RequestSummary.shape.status,
  createdAt: z.number(),
  expiresAt: z.number(),
  decided: z.object({ decision: Stashed, by: z.string(), at: z.number() }).optional(),
})
export type Request = z.infer<typeof Request>

const requests = defineEntity('Request', {
  tenantId: string(),
  id: string(),
  question: any(),
  addressee: string(),
  excerpt: string(),
  chain: any(),
  starterId: string(),
  threadId: string().optional(),
  status: string(),
  createdAt: number(),
  expiresAt: number(),
  decided: any().optional(),
  listPk: string().optional(),
  listSk: string().optional(),
})

const requestKey = (run: RunRef) => ({ pk: runPartition(run), sk: 'REQUEST' })

const inboxPartition = (tenantId: TenantId, addressee: string) =>
  tenantPartition(tenantId, 'INBOX', addressee)

/** Sorts the request that expires first to the front, and is a position in every inbox. */
export const urgencyOf = ({ expiresAt, id }: Pick<Request, 'expiresAt' | 'id'>) =>
  `${sortable(expiresAt)}-${id}`

export const findRequest = (table: MainTable, run: RunRef) =>
  getItem(table, requestKey(run), Request)

export const putRequest = (table: MainTable, request: Request): Write =>
  requests(table)
    .build(PutTransaction)
    .item({
      ...requestKey(request),
      ...request,
      listPk: inboxPartition(request.tenantId, request.addressee),
      listSk: urgencyOf(request),
    })

/** A request closes once: a decision, its time-out and a cancel race for this write. */
export const closeRequest = (
  table: MainTable,
  run: RunRef,
  { status, decided }: Pick<Request, 'status' | 'decided'>,
): Write =>
  requests(table)
    .build(UpdateTransaction)
    .item({
      ...requestKey(run),
      status,
      decided: decided ? $set(decided) : $remove(),
      listPk: $remove(),
      listSk: $remove(),
    })
    .options({ condition: { attr: 'status', eq: 'open' } })

/** Merges the inboxes, the most urgent first. The index may lag, so each request is read anew. */
export async function pageOpenRequests(
  table: MainTable,
  tenantId: TenantId,
  addressees: string[],
  after: string,
) {
  // No id holds either mark: the first sorts before all of their characters, the second after.
  const between: [string, string] = [`${after}!`, '~']
  const pages = await Promise.all(
    addressees.map((addressee) => {
      const partition = inboxPartition(tenantId, addressee)
      return queryPage(table, { index: 'list', partition, range: { between } }, Request)
    }),
  )
  const found = pages.flatMap(({ items }) => items)
  found.sort((one, other) => (urgencyOf(one) < urgencyOf(other) ? -1 : 1))

  const listed = found.slice(0, limits.pageItems)
  const last = listed.at(-1)
  const hasMore = found.length > listed.length || pages.some(({ next }) => next)
  const current = Request.array().parse(
    (await getItems(table, listed.map(requestKey))).filter(Boolean),
  )
  return {
    items: current.filter(({ status }) => status === 'open'),
    next: hasMore && last ? urgencyOf(last) : null,
  }
}
