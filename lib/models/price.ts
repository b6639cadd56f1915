import {
  chargeFor,
  costAt,
  formatRates,
  type Pricing,
  parseUsd,
  type Rates,
  tariffOf,
} from '../money/index.ts'
import type { Usage } from './provider.ts'

const million = 1_000_000n

export type TokenRates = Rates<keyof Usage>

/** The list price. A prompt longer than a tier's threshold puts the whole call on that tier. */
export type Price = { base: TokenRates; tiers: { aboveTokens: number; rates: TokenRates }[] }

type PricedModel = { id: string; price: Price; writesCache: boolean }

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

/** Tiers ascend, so the last is that of a prompt of just this length. */
const ratesReached = ({ base, tiers }: Price, promptTokens: number) => [
  base,
  ...tiers.filter((tier) => promptTokens > tier.aboveTokens).map((tier) => tier.rates),
]

function tariffAt({ id, price }: PricedModel, pricing: Pricing, promptTokens: number) {
  return tariffOf(pricing, id, ratesReached(price, promptTokens).at(-1) ?? price.base)
}

export const paidRates = (model: PricedModel, pricing: Pricing, usage: Usage) =>
  tariffAt(model, pricing, promptTokensOf(usage)).paid

/** What the ledger records of a counted call. */
export function charge(model: PricedModel, pricing: Pricing, usage: Usage) {
  const promptTokens = promptTokensOf(usage)
  const tariff = tariffAt(model, pricing, promptTokens)
  const charged = chargeFor(tariff, usage)
  const uncached = { input: promptTokens, cacheRead: 0, cacheWrite: 0, output: usage.output }
  return { ...charged, cacheSavings: costAt(tariff.paid, uncached) - charged.amount }
}

const highest = (rates: bigint[]) => rates.toSorted((a, b) => Number(a - b)).at(-1) ?? 0n

function boundAt(reachable: TokenRates[], writesCache: boolean, promptTokens: number) {
  const promptRates = reachable.flatMap(({ input, cacheRead, cacheWrite }) =>
    writesCache ? [input, cacheRead, cacheWrite] : [input, cacheRead],
  )
  const promptCost = BigInt(promptTokens) * highest(promptRates)
  const outputRate = highest(reachable.map((rates) => rates.output))
  const worstCase = (outputTokens: number) =>
    (promptCost + BigInt(outputTokens) * outputRate + million - 1n) / million
  return { promptCost, outputRate, worstCase }
}

/** The most that a tenant can pay for a call whose prompt has at most this many tokens. */
export function quote(model: PricedModel, pricing: Pricing, promptTokens: number) {
  const tariffs = ratesReached(model.price, promptTokens).map((list) =>
    tariffOf(pricing, model.id, list),
  )
  function boundOf(level: 'list' | 'provider' | 'paid') {
    const reachable = tariffs.map((tariff) => tariff[level])
    return boundAt(reachable, model.writesCache, promptTokens)
  }
  const paid = boundOf('paid')

  const worstCase = (outputTokens: number) => ({
    amount: paid.worstCase(outputTokens),
    listAmount: boundOf('list').worstCase(outputTokens),
    providerAmount: boundOf('provider').worstCase(outputTokens),
    prices: formatRates(tariffAt(model, pricing, promptTokens).paid),
  })

  /** Lowers the cap until the amount covers it. The amount must cover the prompt. */
  function outputTokensWithin(amount: bigint, wantedTokens: number): number {
    if (amount >= paid.worstCase(wantedTokens)) return wantedTokens
    return Number((amount * million - paid.promptCost) / paid.outputRate)
  }

  return { worstCase, outputTokensWithin }
}
