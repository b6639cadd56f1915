import { isDeepStrictEqual } from 'node:util'
import { formatUsd, sum } from '../amount.ts'
import type { Pricing } from './store.ts'

const million = 1_000_000n
const wholeBasisPoints = 10_000

/** 10⁻⁹ USD per million units, by kind of unit. */
export type Rates<Kind extends string = string> = Record<Kind, bigint>

/** One thing's rates: as listed, as negotiated with its provider, and with the markup on top. */
export type Tariff<Kind extends string = string> = Record<'list' | 'provider' | 'paid', Rates<Kind>>

const divideRounding = (dividend: bigint, divisor: bigint) => (dividend + divisor / 2n) / divisor

const changeBy = (rate: bigint, basisPoints: number) =>
  divideRounding(rate * BigInt(wholeBasisPoints + basisPoints), BigInt(wholeBasisPoints))

const kindsOf = <Kind extends string>(rates: Rates<Kind>) => Object.keys(rates) as Kind[]

const byKind = <Kind extends string, Value>(rates: Rates<Kind>, valueFor: (kind: Kind) => Value) =>
  Object.fromEntries(kindsOf(rates).map((kind) => [kind, valueFor(kind)])) as Record<Kind, Value>

/** The terms change the rates and not the sum, so anyone can work out a row from what it keeps. */
export function tariffOf<Kind extends string>(
  { deals, markupBasisPoints }: Pricing,
  itemId: string,
  list: Rates<Kind>,
): Tariff<Kind> {
  const deal = deals.find((candidate) => candidate.itemId === itemId)
  const discount = deal?.discountBasisPoints ?? 0
  const provider = byKind(list, (kind) => deal?.rates[kind] ?? changeBy(list[kind], -discount))
  const paid = byKind(list, (kind) => changeBy(provider[kind], markupBasisPoints))
  return { list, provider, paid }
}

export const formatRates = <Kind extends string>(rates: Rates<Kind>) =>
  byKind(rates, (kind) => formatUsd(rates[kind]))

/** The sum is exact, and rounded once. */
export function costAt<Kind extends string>(rates: Rates<Kind>, quantities: Record<Kind, number>) {
  const parts = kindsOf(rates).map((kind) => BigInt(quantities[kind]) * rates[kind])
  return divideRounding(sum(parts), million)
}

/** What the ledger records of this much use. */
export const chargeFor = <Kind extends string>(
  tariff: Tariff<Kind>,
  quantities: Record<Kind, number>,
) => ({
  amount: costAt(tariff.paid, quantities),
  listAmount: costAt(tariff.list, quantities),
  providerAmount: costAt(tariff.provider, quantities),
  quantities,
  prices: formatRates(tariff.paid),
  ...(!isDeepStrictEqual(tariff.list, tariff.paid) && { listPrices: formatRates(tariff.list) }),
})
