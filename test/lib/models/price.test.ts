import fc from 'fast-check'
import { expect, it } from 'vitest'
import { describeModel } from '../../../lib/models/describe-model.ts'
import { charge, flatPrice, promptTokensOf, quote } from '../../../lib/models/price.ts'
import { formatUsd, parseUsd } from '../../../lib/money/index.ts'

const none = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 }
const haiku = describeModel({
  id: 'haiku',
  provider: 'bedrock',
  model: 'global.anthropic.claude-haiku-5-5',
})

it('moves a whole call to the higher tier once its prompt, cache included, is past it', () => {
  const costOf = (usage) => formatUsd(charge(haiku.price, { ...none, ...usage }).amount)

  expect(costOf({ input: 100_000, output: 1000 })).toBe('0.0105')
  expect(costOf({ input: 100_000, cacheRead: 1, output: 1000 })).toBe('0.05250005')
})

it('rounds the sum of a row, and not its parts', () => {
  const price = flatPrice({ input: '0.0004', output: '0.0004' })

  expect(charge(price, { ...none, input: 1, output: 1 }).amount).toBe(1n)
})

it('holds at the price of writing the cache only where that can be charged', () => {
  const price = flatPrice({ input: '3', output: '15', cacheWrite: '3.75' })

  expect(quote({ price, writesCache: true }, 1000).worstCase(0)).toBe(parseUsd('0.00375'))
  expect(quote({ price, writesCache: false }, 1000).worstCase(0)).toBe(parseUsd('0.003'))
})

it('never charges more than was held, however the cap was lowered', () => {
  const usd = fc.bigInt(0n, parseUsd('100')).map(formatUsd)
  const flat = fc.record({ input: usd, output: usd, cacheRead: usd, cacheWrite: usd })
  const prices = fc.oneof(flat.map(flatPrice), fc.constant(haiku.price))
  const tokens = fc.nat(60_000)
  const prompts = fc.record({ input: tokens, cacheRead: tokens, cacheWrite: tokens })

  const property = fc.property(
    prices,
    prompts,
    tokens,
    fc.nat(100),
    (price, used, slack, share) => {
      const cost = quote({ price, writesCache: true }, promptTokensOf(used) + slack)
      const [floor, most] = [cost.worstCase(64), cost.worstCase(4096)]
      const held = floor + ((most - floor) * BigInt(share)) / 100n
      const output = cost.outputTokensWithin(held, 4096)

      expect(output).toBeGreaterThanOrEqual(64)
      expect(output).toBeLessThanOrEqual(4096)
      expect(charge(price, { ...used, output }).amount).toBeLessThanOrEqual(held)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 1000 })
})
