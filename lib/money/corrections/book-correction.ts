import {
  announce,
  type Change,
  type MainTable,
  transact,
  untilUncontended,
} from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  invalidInput,
  limits,
  newId,
  RetinueError,
  requireOperator,
  sha256,
  type TenantId,
} from '../../kernel/index.ts'
import { findMissing } from '../../tenants/index.ts'
import { formatUsd, parseUsd } from '../amount.ts'
import { prepareCorrection } from '../budgets/prepare-correction.ts'
import { todayIn } from '../calendar/days.ts'
import type { LedgerRow } from '../ledger/record.ts'
import { addRow } from '../ledger/store.ts'
import { listForStatement } from '../statements/correction-store.ts'
import { requireTagId } from '../tags/find-tag.ts'
import { readTerms, type Terms } from '../terms/read-terms.ts'
import { correctingRows, standingAsBooked } from './correcting-rows.ts'
import { type CallRequest, operatorId, requireCall, tenantOfRequest, viewCall } from './get-call.ts'
import type { CallDetail, MoveCostInput, RestateCostInput } from './schema.ts'
import { addCorrection, type Correction, listCorrections, type Standing } from './store.ts'

type Deps = { table: MainTable; clock: Clock }
type Request = CallRequest & (MoveCostInput | RestateCostInput) & { idempotencyKey?: string }

function identify(byId: string, { idempotencyKey, ...asked }: Request): Correction['request'] {
  if (!idempotencyKey) return undefined
  return { key: sha256(`${byId} ${idempotencyKey}`), content: sha256(JSON.stringify(asked)) }
}

function isRepeat(earlier: Correction[], request: Correction['request']) {
  const first = request && earlier.find((correction) => correction.request?.key === request.key)
  if (!first || first.request?.content === request.content) return first !== undefined
  const detail = 'This Idempotency-Key was used for a different request. Use a new key.'
  throw new RetinueError('idempotency_mismatch', detail)
}

function requireRoom(earlier: Correction[], revision = earlier.length) {
  if (revision !== earlier.length) {
    throw new RetinueError('stale_revision', 'Someone else has corrected this call. Reload it.')
  }
  if (earlier.length >= limits.correctionsPerCall) {
    const detail = `A call may be corrected ${limits.correctionsPerCall} times.`
    throw new RetinueError('too_large', detail)
  }
}

async function afterMove(
  deps: Deps,
  { tenantId, terms }: { tenantId: TenantId; terms: Terms },
  before: Standing,
  { teamId = before.teamId, tagId = before.tag }: MoveCostInput,
): Promise<Standing> {
  if (teamId && teamId !== before.teamId) {
    const [missing] = await findMissing(deps, tenantId, [{ kind: 'team', id: teamId }])
    if (missing) throw invalidInput([{ field: 'teamId', message: `There is no team ${teamId}.` }])
  }
  const tag = tagId && tagId !== before.tag ? requireTagId(terms, tagId, 'tagId') : tagId
  return { ...before, teamId, tag }
}

function nothingToBook(request: Request, { amount }: Standing) {
  if ('costUsd' in request) {
    return invalidInput([{ field: 'costUsd', message: 'The call already costs this.' }])
  }
  const message = amount === 0n ? 'The call costs nothing.' : 'Choose another team or tag.'
  return invalidInput([{ field: '', message }])
}

function changeOf(
  { tagList }: Terms,
  { callId }: LedgerRow,
  before: Standing,
  { after, reason }: Correction,
): Change {
  const nameOf = ({ tag }: Standing) => tagList.tags.find(({ id }) => id === tag)?.name ?? tag
  const isMove = before.teamId !== after.teamId || before.tag !== after.tag
  const details = {
    reason,
    costUsd: formatUsd(after.amount),
    ...(!isMove && { previousCostUsd: formatUsd(before.amount) }),
    ...(before.teamId !== after.teamId && { teamId: after.teamId, previousTeamId: before.teamId }),
    ...(before.tag !== after.tag && { tag: nameOf(after), previousTag: nameOf(before) }),
  }
  const subject = { kind: 'call', id: callId }
  return { type: isMove ? 'call.moved' : 'call.corrected', subject, details }
}

/** Undefined if another correction, or a change of the budgets, got in between. */
async function tryToBook(deps: Deps, actor: Actor, call: LedgerRow, asked: Request) {
  const { table, clock } = deps
  const { tenantId, callId, supplier } = call
  const [earlier, terms] = await Promise.all([
    listCorrections(table, call),
    readTerms(deps, tenantId),
  ])
  const byId = actor.kind === 'operator' ? operatorId : actor.id
  const request = identify(byId, asked)
  if (isRepeat(earlier, request)) return true
  requireRoom(earlier, asked.revision)

  const before = earlier.at(-1)?.after ?? standingAsBooked(call)
  const after =
    'costUsd' in asked
      ? { ...before, amount: parseUsd(asked.costUsd), estimated: false }
      : await afterMove(deps, { tenantId, terms }, before, asked)
  const parts = correctingRows(call, before, after)
  if (parts.length === 0) throw nothingToBook(asked, before)

  const at = clock.now()
  const day = todayIn(terms.calendar, at)
  const { reason } = asked
  const budgets = prepareCorrection(table, terms, call, day, parts)
  const rows = budgets.parts.map(
    (part): LedgerRow => ({
      ...part,
      state: 'booked',
      tenantId,
      callId: newId('call', at),
      day,
      held: 0n,
      supplier,
      quantities: {},
      prices: {},
      correction: { callId, reason, byId },
    }),
  )
  const correction = {
    number: earlier.length + 1,
    at,
    day,
    byId,
    reason,
    after,
    request,
    rows: rows.map((row) => ({ id: row.callId, amount: row.amount })),
  }
  const booked = await transact(
    addCorrection(table, call, correction),
    ...rows.map((row) => addRow(table, row)),
    ...rows.map((row) => listForStatement(table, row, call)),
    ...budgets.writes,
    announce(deps, tenantId, actor, changeOf(terms, call, before, correction)),
  )
  return booked || undefined
}

/**
 * Corrects a call with new rows, which fall on today. Finance moves its cost to another team or tag.
 * Only the operator changes the amount, since a credit makes room under the cap and lowers the bill.
 */
export async function bookCorrection(
  deps: Deps,
  actor: Actor,
  request: Request,
): Promise<CallDetail> {
  if ('costUsd' in request) requireOperator(actor)
  const call = await requireCall(deps, tenantOfRequest(actor, request), request.callId)
  await untilUncontended(() => tryToBook(deps, actor, call, request))
  return viewCall(deps, call)
}
