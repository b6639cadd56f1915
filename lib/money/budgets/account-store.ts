import {
  $add,
  $delete,
  $get,
  type Condition,
  number,
  set,
  string,
  UpdateItemCommand,
  UpdateTransaction,
} from 'dynamodb-toolbox'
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
  queryPage,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import { type TenantId, timeOfId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'

/** An account is one budget in one period. A default has one for each of its members. */
export const AccountRef = z.object({
  budgetId: z.string(),
  period: z.string(),
  /** The person, or the root run. */
  memberId: z.string().optional(),
  /** In a call's record: the call's hold was this account's nth. See `Account.tickets`. */
  ticket: z.int().optional(),
})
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
  /** The holds placed so far. It tells a check which calls came after it read the account. */
  tickets: z.int().default(0),
  /** The corrections and rebuilds so far, which come without a hold. */
  adjustments: z.int().default(0),
  /** A tree's calls from before its budget's count are on it. */
  hasOlderCalls: z.literal(1).optional(),
})
export type Account = z.infer<typeof Account>

export const emptyAccount = Account.parse({})

const accounts = defineEntity('Account', {
  spent: number().big().optional(),
  committed: number().big(),
  holds: set(string()).optional(),
  tickets: number().optional(),
  adjustments: number().optional(),
  countStep: number().optional(),
  hasOlderCalls: number().optional(),
  ...dueAttributes,
})
type AccountCondition = Condition<ReturnType<typeof accounts>>

const partitionOf = (tenantId: TenantId, budgetId: string) =>
  tenantPartition(tenantId, 'BUDGET', budgetId)

const sortKeyOf = ({ period, memberId }: AccountRef) =>
  memberId ? `${period}#${memberId}` : period

/** Unique within a tenant. */
export const idOfAccount = (ref: AccountRef) => `${ref.budgetId}#${sortKeyOf(ref)}`

export function accountOfId(accountId: string): AccountRef {
  const [budgetId, period, memberId] = accountId.split('#')
  return AccountRef.parse({ budgetId, period, memberId })
}

const accountKey = (tenantId: TenantId, ref: AccountRef) => ({
  pk: partitionOf(tenantId, ref.budgetId),
  sk: sortKeyOf(ref),
})

// An account with holds is due too, since a crash can leave a hold whose call has no record.
const dueWith = (tenantId: TenantId, ref: AccountRef, hold: Hold) =>
  dueAt('budget', { tenantId, dueId: idOfAccount(ref) }, timeOfId(hold.callId) + holdLifeMs)

function addingHolds(tenantId: TenantId, ref: AccountRef, holds: Hold[]) {
  const [first] = holds
  if (!first) return {}
  const due = dueWith(tenantId, ref, first)
  return { ...due, dueAt: $get('dueAt', due.dueAt), holds: $add(new Set(holds.map(toEntry))) }
}

/** A number that an account does not have yet passes. */
const atMost = <const Name extends string, Most>(attr: Name, most: Most) => ({
  or: [
    { attr, exists: false as const },
    { attr, lte: most },
  ],
})

const fewerHoldsThan = (count: number): AccountCondition => ({
  or: [
    { attr: 'holds', exists: false },
    { size: 'holds', lt: count },
  ],
})

export async function readAccount(table: MainTable, tenantId: TenantId, ref: AccountRef) {
  return (await getItem(table, accountKey(tenantId, ref), Account)) ?? emptyAccount
}

export async function readAccounts(table: MainTable, tenantId: TenantId, refs: AccountRef[]) {
  const items = await getItems(
    table,
    refs.map((ref) => accountKey(tenantId, ref)),
  )
  return items.map((item) => Account.parse(item ?? {}))
}

/** The accounts of a default's members in one period. */
export async function pageMemberAccounts(
  table: MainTable,
  tenantId: TenantId,
  { budgetId, period }: AccountRef,
  cursor: string | undefined,
) {
  const prefix = `${period}#`
  const query = {
    partition: partitionOf(tenantId, budgetId),
    range: { beginsWith: prefix },
    cursor,
  }
  const { items, next } = await queryPage(table, query, Account.extend({ sk: z.string() }))
  return {
    items: items.map(({ sk, ...account }) => ({ memberId: sk.slice(prefix.length), account })),
    next,
  }
}

export type Bounds = { limit: bigint | null; mostHolds?: number }

/** The hold's ticket, or undefined if the hold would take the account out of bounds. */
export async function placeHold(
  table: MainTable,
  tenantId: TenantId,
  ref: AccountRef,
  hold: Hold,
  { limit, mostHolds }: Bounds,
): Promise<number | undefined> {
  if ((limit !== null && hold.held > limit) || mostHolds === 0) return undefined

  const guards: AccountCondition[] = []
  if (limit !== null) guards.push(atMost('committed', limit - hold.held))
  if (mostHolds) guards.push(fewerHoldsThan(mostHolds))

  const update = accounts(table)
    .build(UpdateItemCommand)
    .item({
      ...accountKey(tenantId, ref),
      ...addingHolds(tenantId, ref, [hold]),
      committed: $add(hold.held),
      tickets: $add(1),
    })
    .options({
      returnValues: 'UPDATED_NEW',
      condition: guards.length > 0 ? { and: guards } : undefined,
    })
  return (await conditionally(() => update.send()))?.Attributes?.tickets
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

/** Adds what one step of a count found. Steps come in order, so a repeat adds nothing. */
export async function addCounted(
  table: MainTable,
  tenantId: TenantId,
  ref: AccountRef,
  { step, spent, holds }: { step: number; spent: bigint; holds: Hold[] },
): Promise<void> {
  const update = accounts(table)
    .build(UpdateItemCommand)
    .item({
      ...accountKey(tenantId, ref),
      ...addingHolds(tenantId, ref, holds),
      spent: $add(spent),
      committed: $add(holds.reduce((total, { held }) => total + held, spent)),
      countStep: step,
    })
    .options({ condition: atMost('countStep', step - 1) })
  await conditionally(() => update.send())
}

/** Only the first of these adds anything. */
export async function addOlderCalls(
  table: MainTable,
  tenantId: TenantId,
  ref: AccountRef,
  spent: bigint,
) {
  const update = accounts(table)
    .build(UpdateItemCommand)
    .item({
      ...accountKey(tenantId, ref),
      spent: $add(spent),
      committed: $add(spent),
      hasOlderCalls: 1,
    })
    .options({ condition: { attr: 'hasOlderCalls', exists: false } })
  await conditionally(() => update.send())
}

/** A change without a hold. Given the account as it was read, it is refused after any other such. */
export function adjustAccount(
  table: MainTable,
  tenantId: TenantId,
  ref: AccountRef,
  by: { spent: bigint; committed: bigint },
  asRead?: Account,
): Write {
  const condition = asRead && atMost('adjustments', asRead.adjustments)
  return accounts(table)
    .build(UpdateTransaction)
    .item({
      ...accountKey(tenantId, ref),
      spent: $add(by.spent),
      committed: $add(by.committed),
      adjustments: $add(1),
    })
    .options({ condition })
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
    yield { tenantId, ref: accountOfId(dueId) }
  }
}
