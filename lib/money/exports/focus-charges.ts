import { parseUsd, sum } from '../amount.ts'
import { apportion } from '../apportion.ts'
import type { LedgerRow } from '../ledger/record.ts'

const million = 1_000_000n

/** One thing bought at one price. Each cost but `billed` is exactly its price times the quantity. */
export type FocusCharge = {
  /** Stays the same whatever the price. */
  kind: string
  meter: string
  /** In millionths of `pricingUnit`. */
  pricingQuantity: bigint
  pricingUnit: string
  consumedQuantity: number
  consumedUnit: string
  listUnitPrice: bigint
  contractedUnitPrice: bigint
  billed: bigint
}

const tokenMeters: Partial<Record<string, string>> = {
  input: 'Input tokens',
  output: 'Output tokens',
  cacheRead: 'Cache read tokens',
  cacheWrite: 'Cache write tokens',
}

const magnitude = (amount: bigint) => (amount < 0n ? -amount : amount)

/** FOCUS has no negative prices, so a credit is a negative quantity. */
function asOneCharge(row: LedgerRow): FocusCharge {
  const { amount, listAmount = amount, correction, estimated } = row
  const call = estimated
    ? { kind: 'estimate', meter: 'Estimated call' }
    : { kind: 'call', meter: 'Call' }
  return {
    ...(correction ? { kind: 'correction', meter: 'Correction' } : call),
    pricingQuantity: amount < 0n ? -million : million,
    pricingUnit: 'Requests',
    consumedQuantity: correction ? 0 : 1,
    consumedUnit: 'Requests',
    listUnitPrice: magnitude(listAmount),
    contractedUnitPrice: magnitude(amount),
    billed: amount,
  }
}

function usesOf({ quantities, prices, listPrices = prices }: LedgerRow) {
  const used = Object.entries(quantities).filter(([, count]) => count > 0)
  // The table keeps a map's entries in no order.
  used.sort(([a], [b]) => (a < b ? -1 : 1))
  return used.map(([kind, count]) => {
    const unit = tokenMeters[kind] ? 'Tokens' : 'Units'
    return {
      kind,
      meter: tokenMeters[kind] ?? kind,
      pricingQuantity: BigInt(Math.round(count)),
      pricingUnit: `${million} ${unit}`,
      consumedQuantity: count,
      consumedUnit: unit,
      listUnitPrice: parseUsd(listPrices[kind] ?? '0'),
      contractedUnitPrice: parseUsd(prices[kind] ?? '0'),
    }
  })
}

/**
 * A charge for each kind of token, whose billed costs make the row's amount exactly. A row that its
 * counts do not explain, such as an estimate or a correction, is one charge.
 */
export function focusChargesOf(row: LedgerRow): FocusCharge[] {
  const uses = usesOf(row)
  const explains = (price: 'listUnitPrice' | 'contractedUnitPrice', amount: bigint) => {
    const exact = sum(uses.map((use) => use.pricingQuantity * use[price]))
    return magnitude(exact - amount * million) < million
  }
  const isItemised =
    uses.length > 0 &&
    !row.correction &&
    explains('contractedUnitPrice', row.amount) &&
    explains('listUnitPrice', row.listAmount ?? row.amount)
  if (!isItemised) return [asOneCharge(row)]

  const exactOf = (use: (typeof uses)[number]) => use.pricingQuantity * use.contractedUnitPrice
  return apportion(row.amount, uses, exactOf, million).map(([use, billed]) => ({ ...use, billed }))
}
