import { shareAt } from '../ledger/guidance-share.ts'
import type { LedgerRow } from '../ledger/record.ts'
import type { Standing } from './store.ts'

export const standingAsBooked = ({ amount, estimated, owners }: LedgerRow): Standing => ({
  amount,
  estimated,
  teamId: owners.teamId,
  tag: owners.tag,
})

/** The list's and the provider's amounts keep their proportion to what the tenant pays. */
function amountsAt(call: LedgerRow, amount: bigint) {
  const share = (whole = call.amount) =>
    call.amount === 0n ? amount : (whole * amount) / call.amount
  return { amount, listAmount: share(call.listAmount), providerAmount: share(call.providerAmount) }
}

/** So does what guidance took. A correction has no tokens. */
const guidanceBetween = ({ guidance, amount: booked }: LedgerRow, from: bigint, to: bigint) =>
  guidance?.map((share) => ({
    skill: share.skill,
    tokens: 0,
    amount: shareAt(share, booked, to) - shareAt(share, booked, from),
  }))

function rowBetween(
  call: LedgerRow,
  { teamId, tag, estimated }: Standing,
  from: bigint,
  to: bigint,
) {
  const [before, after] = [amountsAt(call, from), amountsAt(call, to)]
  return {
    amount: after.amount - before.amount,
    listAmount: after.listAmount - before.listAmount,
    providerAmount: after.providerAmount - before.providerAmount,
    ...(call.guidance && { guidance: guidanceBetween(call, from, to) }),
    estimated,
    owners: { ...call.owners, teamId, tag },
  }
}

/**
 * What takes a call from one standing to the next. A row has one team and one tag, and is an
 * estimate or is not, so a change of these books the call anew and reverses what stood.
 */
export function correctingRows(call: LedgerRow, before: Standing, after: Standing) {
  const isAlike = (['teamId', 'tag', 'estimated'] as const).every((of) => before[of] === after[of])
  const rows = isAlike
    ? [rowBetween(call, after, before.amount, after.amount)]
    : [rowBetween(call, after, 0n, after.amount), rowBetween(call, before, before.amount, 0n)]
  return rows.filter(({ amount }) => amount !== 0n)
}
