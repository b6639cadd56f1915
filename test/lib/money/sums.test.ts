import fc from 'fast-check'
import { it } from 'vitest'
import { givenDatabase } from '../../support/database.ts'
import { anyHistory, expectHistoryToAddUp } from '../../support/random-books.ts'

const { tables } = await givenDatabase()

// The durability suite plays more histories, and shows that this check can fail.
it('sums every breakdown to the ledger, over random trees, failures and a disorderly stream', async () => {
  const property = fc.asyncProperty(anyHistory, (history) => expectHistoryToAddUp(tables, history))

  await fc.assert(property, { seed: 1, numRuns: 2, endOnFailure: true, unbiased: true })
})
