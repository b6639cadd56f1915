import { $add, $delete, $get, number, set, string, UpdateItemCommand } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  conditionally,
  defineEntity,
  dueAt,
  dueAttributes,
  getItem,
  getItems,
  listDue,
  type MainTable,
  noLongerDue,
  tenantPartition,
} from '../../aws/index.ts'
import { type TenantId, timeOfId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'

/** An account is one budget in one period. */
export const AccountRef = z.object({ budgetId: z.string(), period: z.string() })
export type AccountRef = z.infer<typeof AccountRef>

export type Hold = { callId: string; held: bigint }

/** Longer than any call can last, as a Lambda ends after 15 minutes. */
export const holdLifeMs = 20 * 60 * 1000

const toEntry = ({ callId, held }: Hold) => `${callId}:${held}`

function fromEntry(entry: string): Hold {
  const [callId = '', held = ''] = entry.split(':')
  return { callId, held: BigInt(held) }
}

const Account = z.object({
  spent: Amount.default(0n),
  /** Spent plus held. It is stored because a condition cannot add. */
  committed: Amount.default(0n),
  holds: z
    .set(z.string())
    .transform((entries) => [...entries].map(fromEntry))
    .default([]),
})

const accounts = defineEntity('Account', {
  spent: number().big().optional(),
  committed: number().big(),
  holds: set(string()).optional(),
  ...dueAttributes,
})

const accountKey = (tenantId: TenantId, { budgetId, period }: AccountRef) => ({
  pk: tenantPartition(tenantId, 'BUDGET', budgetId),
  sk: period,
})

// An account with holds is due too, since a crash can leave a hold whose call has no record.
const dueWith = (tenantId: TenantId, { budgetId, period }: AccountRef, hold: Hold) =>
  dueAt('budget', { tenantId, dueId: `${budgetId}#${period}` }, timeOfId(hold.callId) + holdLifeMs)

export async function readAccount(table: MainTable, tenantId: TenantId, ref: AccountRef) {
  return (await getItem(table, accountKey(tenantId, ref), Account)) ?? Account.parse({})
}

export async function readAccounts(table: MainTable, tenantId: TenantId, refs: AccountRef[]) {
  const items = await getItems(
    table,
    refs.map((ref) => accountKey(tenantId, ref)),
  )
  return items.map((item) => Account.parse(item ?? {}))
}

/** False if the hold would take the account past the limit. */
export async function placeHold(
  table: MainTable,
  tenantId: TenantId,
  ref: AccountRef,
  hold: Hold,
  limit: bigint | null,
): Promise<boolean> {
  if (limit !== null && hold.held > limit) return false

  const due = dueWith(tenantId, ref, hold)
  const update = accounts(table)
    .build(UpdateItemCommand)
    .item({
      ...accountKey(tenantId, ref),
      ...due,
      dueAt: $get('dueAt', due.dueAt),
      committed: $add(hold.held),
      holds: $add(new Set([toEntry(hold)])),
    })
  const guarded =
    limit === null
      ? update
      : update.options({
          condition: {
            or: [
              { attr: 'committed', exists: false },
              { attr: 'committed', lte: limit - hold.held },
            ],
          },
        })
  return (await conditionally(() => guarded.send())) !== undefined
}

/** Turns a hold into spend. Does nothing if the hold is not there, so it is safe to repeat. */
export async function settleHold(
  table: MainTable,
  tenantId: TenantId,
  ref: AccountRef,
  hold: Hold,
  amount: bigint,
): Promise<void> {
  const update = accounts(table)
    .build(UpdateItemCommand)
    .item({
      ...accountKey(tenantId, ref),
      spent: $add(amount),
      committed: $add(amount - hold.held),
      holds: $delete(new Set([toEntry(hold)])),
    })
    .options({ condition: { attr: 'holds', contains: toEntry(hold) } })
  await conditionally(() => update.send())
}

/** Makes the account due when its oldest hold expires, or not at all if it has none. */
export async function rescheduleAccount(table: MainTable, tenantId: TenantId, ref: AccountRef) {
  const { holds } = await readAccount(table, tenantId, ref)
  const [oldest] = holds.toSorted((a, b) => timeOfId(a.callId) - timeOfId(b.callId))

  const key = accountKey(tenantId, ref)
  const command = accounts(table).build(UpdateItemCommand)
  const update = oldest
    ? command.item({ ...key, ...dueWith(tenantId, ref, oldest) })
    : command
        .item({ ...key, ...noLongerDue })
        .options({ condition: { attr: 'holds', exists: false } })
  await conditionally(() => update.send())
}

export async function* listDueAccounts(table: MainTable, byMs: number) {
  for await (const { tenantId, dueId } of listDue(table, 'budget', byMs)) {
    const [budgetId, period] = dueId.split('#')
    yield { tenantId, ref: AccountRef.parse({ budgetId, period }) }
  }
}
