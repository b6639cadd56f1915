import fc from 'fast-check'
import { expect, it } from 'vitest'
import { guidanceShares } from '../../../lib/models/guidance-shares.ts'
import { flatPrice } from '../../../lib/models/price.ts'

const rates = flatPrice({ input: '3', output: '15', cacheRead: '0.3', cacheWrite: '3.75' }).base
const guidance = [
  { skill: { id: 'skl_a', name: 'a', version: 1 }, text: 'A'.repeat(600) },
  { skill: { id: 'skl_b', name: 'b', version: 2 }, text: 'B'.repeat(300) },
]

// Estimated at 800 tokens, of which A has 196 to 396 and B 396 to 496.
const prompt = {
  system: 'x'.repeat(300) + guidance[0].text + guidance[1].text,
  tools: [],
  messages: [{ role: 'user', content: [{ type: 'text', text: 'y'.repeat(882) }] }],
}
const call = { modelId: 'main', prompt, guidance }
const usageOf = (counts) => ({ input: 0, cacheRead: 0, cacheWrite: 0, output: 50, ...counts })

it.each([
  ['no cache', { input: 1600 }, [1_200_000n, 600_000n]],
  ['a cache read', { cacheRead: 1000, input: 600 }, [120_000n, 60_000n]],
  ['a cache write', { cacheWrite: 1000, input: 600 }, [1_500_000n, 750_000n]],
  // A has 108 read and 292 written, and B 108 written and 92 plain.
  ['edges inside it', { cacheRead: 500, cacheWrite: 400, input: 700 }, [1_127_400n, 681_000n]],
])('prices guidance by its place in the prompt, with %s', (_, counts, [first, second]) => {
  expect(guidanceShares(call, usageOf(counts), rates)).toEqual([
    { skill: guidance[0].skill, tokens: 400, amount: first },
    { skill: guidance[1].skill, tokens: 200, amount: second },
  ])
})

it('gives no share of a prompt that lacks the guidance, or that was never counted', () => {
  const summary = { ...call, prompt: { ...prompt, system: 'Summarise.' } }

  expect(guidanceShares(summary, usageOf({ input: 1600 }), rates)).toEqual([])
  expect(guidanceShares(call, usageOf({}), rates)).toEqual([])
})

it('never gives guidance more than the prompt cost', () => {
  const count = fc.nat(5000)
  const counts = fc.record({ input: count, cacheRead: count, cacheWrite: count })
  const property = fc.property(counts, fc.bigInt(0n, 3_000_000n), (used, rate) => {
    const tiny = { input: rate, cacheRead: rate / 10n, cacheWrite: rate * 2n, output: 0n }
    const exact = Object.entries(used).reduce((sum, [kind, n]) => sum + BigInt(n) * tiny[kind], 0n)
    const shares = guidanceShares(call, usageOf(used), tiny)

    const total = shares.reduce((sum, { amount }) => sum + amount, 0n)
    expect(total * 1_000_000n).toBeLessThanOrEqual(exact)
  })
  fc.assert(property, { seed: 1 })
})
