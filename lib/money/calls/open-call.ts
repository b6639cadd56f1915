import type { Tables } from '../../aws/index.ts'
import { backoffMs, type Clock, newId, RetinueError } from '../../kernel/index.ts'
import { placeHold } from '../budgets/account-store.ts'
import { accountsFor, isWatched } from '../budgets/accounts-for.ts'
import { todayIn } from '../calendar/days.ts'
import type { OpenCall } from '../ledger/record.ts'
import { recordOpenCall } from '../ledger/store.ts'
import type { Owners } from '../owners.ts'
import { readTerms, type Terms, termsLifeMs } from '../terms/read-terms.ts'
import { voidCall } from './close-call.ts'
import { type Need, waitForRoom } from './wait-for-room.ts'

type Deps = Tables & { clock: Clock }

type Request = Need & {
  owners: Owners
  quote?: OpenCall['quote']
  /** Terms that the caller has just read, which saves a round trip. */
  terms?: Terms
}

const mostFaults = 4
const patienceMs = 30_000

type Attempt = { call: OpenCall } | { refused: true } | { fault: unknown }

async function tryToOpen(
  deps: Deps,
  { tenantId, owners, quote, caps }: Request,
  terms: Terms,
  held: bigint,
): Promise<Attempt> {
  const now = deps.clock.now()
  const day = todayIn(terms.calendar, now)
  const limited = accountsFor(terms, { owners, caps }, day)
  const accounts = limited.map(({ ref }) => ref)
  const callId = newId('call', now)
  const call: OpenCall = { state: 'open', tenantId, callId, day, held, accounts, owners, quote }
  if (limited.some(isWatched)) call.underLimit = true

  // Sent once: a retried hold could be added twice.
  const table = deps.singleAttemptTable
  const writes = await Promise.allSettled([
    recordOpenCall(table, call),
    ...limited.map((account) => placeHold(table, tenantId, account.ref, call, account)),
  ])
  const allWritten = writes.every((write) => write.status === 'fulfilled' && write.value)
  if (allWritten && deps.clock.now() - terms.readAtMs <= termsLifeMs) return { call }

  await voidCall(deps.table, call)
  const failed = writes.find((write) => write.status === 'rejected')
  if (failed) return { fault: failed.reason }
  return allWritten ? { fault: new Error('The holds took too long.') } : { refused: true }
}

/**
 * Holds the call's worst case on every budget, or as much of it as is left, down to the floor.
 * The caller may then spend up to `held`, once, and must close the call.
 */
export async function openCall(deps: Deps, request: Request): Promise<OpenCall> {
  const giveUpAtMs = deps.clock.now() + patienceMs
  const given = request.terms
  const isFresh = given && deps.clock.now() - given.readAtMs < termsLifeMs / 2
  let terms = isFresh ? given : await readTerms(deps, request.tenantId)
  let amount = request.worstCase

  for (let faults = 0; ; ) {
    const attempt = await tryToOpen(deps, request, terms, amount)
    if ('call' in attempt) return attempt.call

    if ('refused' in attempt) {
      amount = await waitForRoom(deps, request, giveUpAtMs)
    } else if (++faults < mostFaults) {
      await deps.clock.sleep(backoffMs(faults, { firstMs: 25, mostMs: 500 }))
    } else {
      const detail = 'The budget could not be reached, so nothing was spent. Try again.'
      throw new RetinueError('busy', detail, { cause: attempt.fault, retryAfterSeconds: 1 })
    }
    terms = await readTerms(deps, request.tenantId)
  }
}
