import { formatUsd, parseUsd } from '../money/index.ts'
import type { Usage } from './provider.ts'

const million = 1_000_000n
const kinds = ['input', 'cacheRead', 'cacheWrite', 'output'] as const

/** 10⁻⁹ USD per million tokens. */
type Rates = Record<keyof Usage, bigint>

/** A prompt longer than a tier's threshold puts the whole call on that tier. They ascend. */
export type Price = { base: Rates; tiers: { aboveTokens: number; rates: Rates }[] }

type UsdRates = { input: string; output: string; cacheRead?: string; cacheWrite?: string }

export function flatPrice(usd: UsdRates): Price {
  const base = {
    input: parseUsd(usd.input),
    cacheRead: parseUsd(usd.cacheRead ?? usd.input),
    cacheWrite: parseUsd(usd.cacheWrite ?? usd.input),
    output: parseUsd(usd.output),
  }
  return { base, tiers: [] }
}

export const promptTokensOf = (usage: Usage) => usage.input + usage.cacheRead + usage.cacheWrite

const ratesReached = (price: Price, promptTokens: number) =>
  price.tiers.filter((tier) => promptTokens > tier.aboveTokens).map((tier) => tier.rates)

/** What the ledger records of a counted call. The sum is exact, and rounded once. */
export function charge(price: Price, usage: Usage) {
  const rates = ratesReached(price, promptTokensOf(usage)).at(-1) ?? price.base
  const exact = kinds.reduce((sum, kind) => sum + BigInt(usage[kind]) * rates[kind], 0n)
  return {
    amount: (exact + million / 2n) / million,
    quantities: usage,
    prices: Object.fromEntries(kinds.map((kind) => [kind, formatUsd(rates[kind])])),
  }
}

const highest = (rates: bigint[]) => rates.toSorted((a, b) => Number(a - b)).at(-1) ?? 0n

/** The most that a call can cost whose prompt has at most this many tokens. */
export function quote(model: { price: Price; writesCache: boolean }, promptTokens: number) {
  const reachable = [model.price.base, ...ratesReached(model.price, promptTokens)]
  const promptRates = reachable.flatMap(({ input, cacheRead, cacheWrite }) =>
    model.writesCache ? [input, cacheRead, cacheWrite] : [input, cacheRead],
  )
  const promptCost = BigInt(promptTokens) * highest(promptRates)
  const outputRate = highest(reachable.map((rates) => rates.output))

  const worstCase = (outputTokens: number) =>
    (promptCost + BigInt(outputTokens) * outputRate + million - 1n) / million

  /** Lowers the cap until the amount covers it. The amount must cover the prompt. */
  function outputTokensWithin(amount: bigint, wantedTokens: number): number {
    if (amount >= worstCase(wantedTokens)) return wantedTokens
    return Number((amount * million - promptCost) / outputRate)
  }

  return { worstCase, outputTokensWithin }
}
