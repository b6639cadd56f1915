import { expect } from 'vitest'
import { parseUsd } from '../../lib/money/index.ts'
import { eventually, ok } from '../support/journeys.ts'

/** The scripted model's prices, in 10⁻⁹ USD a token. */
const price = { input: 3000n, output: 15_000n }

/** Keeps the provider's own bill, which owes nothing to the product's books. */
export function billedScript(model, outputTokens: number, script) {
  const bill = { calls: 0, total: 0n }
  model.script(async (request) => {
    const input = Math.ceil(JSON.stringify([request.system, request.messages]).length / 4)
    const output = Math.min(outputTokens, request.maxTokens)
    bill.calls++
    bill.total += BigInt(input) * price.input + BigInt(output) * price.output
    return { ...(await script(request)), usage: { input, output } }
  })
  return bill
}

export const givenBudgets = (owner, budgets: object[]) =>
  Promise.all(budgets.map((budget) => ok(owner.post('/api/budgets', budget))))

/** Waits until nothing is held or being counted. Answers what each budget has spent, by its id. */
export function settledSpend(owner) {
  return eventually(async () => {
    const { items } = await ok(owner.get('/api/budgets'))
    expect(items.filter(({ counting, heldUsd }) => counting || Number(heldUsd) !== 0)).toEqual([])
    const withAccounts = items.filter(({ spentUsd }) => spentUsd !== null)
    return Object.fromEntries(withAccounts.map(({ id, spentUsd }) => [id, parseUsd(spentUsd)]))
  })
}
