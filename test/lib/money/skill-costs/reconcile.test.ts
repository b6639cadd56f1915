import { DeleteCommand, UpdateCommand } from '@aws-sdk/lib-dynamodb'
import { expect, it } from 'vitest'
import { checkSkillStats, rebuildSkillStats } from '../../../../lib/money/index.ts'
import { kindsOfPart } from '../../../../lib/money/reconcile/parts.ts'
import { givenDatabase } from '../../../support/database.ts'
import { interceptTable } from '../../../support/intercept-table.ts'
import { aPin, givenSkillBooks } from '../../../support/skill-books.ts'

const { tables } = await givenDatabase()
const review = aPin('review')
const hours = 60 * 60_000

function givenBooks() {
  const books = givenSkillBooks(tables)
  const { deps, tenantId } = books
  const item = (sk: string) => ({
    TableName: deps.table.getName(),
    Key: { pk: `T#${tenantId}#SKILLSTATS`, sk },
  })
  const send = (command) => deps.table.getDocumentClient().send(command)
  return {
    ...books,
    check: async () => (await checkSkillStats(deps, tenantId)).map(({ message }) => message),
    rebuild: (findEndings?) => rebuildSkillStats(deps, tenantId, findEndings),
    remove: (sk: string) => send(new DeleteCommand(item(sk))),
    spoil: (sk: string) =>
      send(
        new UpdateCommand({
          ...item(sk),
          UpdateExpression: 'SET sums.amount = :amount',
          ExpressionAttributeValues: { ':amount': 7_000_000 },
        }),
      ),
  }
}

it('derives uses from rows that were never counted, with an unknown outcome where the run is gone', async () => {
  const { clock, begin, check, rebuild, detail } = givenBooks()
  const [kept, erased] = [1, 2].map(() => begin(review, { streamed: false }))
  await kept.pay('0.01')
  await kept.pay('0.02', { purpose: 'repair' })
  await erased.pay('0.05')
  const ending = { runId: kept.runId, startedAt: clock.now(), attempt: 0, outcome: 'succeeded' }
  const findEndings = async (_table, _tenantId, ids) => (ids.includes(kept.runId) ? [ending] : [])
  clock.skip(hours)
  expect(await check()).toEqual(["Ledger rows that are in no skill's figures: 3."])

  await rebuild(findEndings)
  await rebuild(findEndings)

  expect(await check()).toEqual([])
  expect((await detail('review')).skill).toMatchObject({
    ...{ costUsd: '0.08', calls: 2, succeeded: 1, unknown: 1 },
    ...{ medianUsd: '0.04', perSuccessUsd: '0.03', failureRate: 0 },
  })
})

it('finds and mends figures that are wrong or lost, and keeps the outcomes', async () => {
  const { use, check, rebuild, detail, spoil, remove } = givenBooks()
  await use(review, '0.01', 'failed')
  const before = await detail('review')
  await spoil('2027-03-10#review#skl_review#1')
  await remove('lifetime#review#skl_review#1')

  expect(await check()).toEqual([
    'review v1 (2027-03-10) has 0.007, but the ledger has 0.01.',
    'review v1 (lifetime) has 0, but the ledger has 0.01.',
  ])
  await rebuild()

  expect(await check()).toEqual([])
  expect(await detail('review')).toEqual(before)
})

it('does not take a use that is counted during a check for a fault', async () => {
  const { deps, use, check } = givenBooks()
  await use(review, '0.01')
  let hasInterrupted = false
  interceptTable(deps, async ({ input }, send) => {
    const values = Object.values(input.ExpressionAttributeValues ?? {})
    if (!hasInterrupted && values.some((value) => String(value).includes('#LEDGER#'))) {
      hasInterrupted = true
      await use(review, '0.02')
    }
    return send()
  })

  expect(await check()).toEqual([])
  expect(hasInterrupted).toBe(true)
})

it("checks and mends a month's amounts without reading other months", async () => {
  const { deps, tenantId, clock, begin, use, check, spoil } = givenBooks()
  const { skills } = kindsOfPart
  const spanning = begin(review)
  await spanning.pay('0.01')
  await begin(review, { streamed: false }).pay('0.04')
  clock.skip(60 * 24 * hours)
  await spanning.pay('0.02')
  await use(review, '0.03')
  await spoil('2027-03-10#review#skl_review#1')
  const inputs = []
  const restore = interceptTable(deps, ({ input }, send) => {
    inputs.push(input)
    return send()
  })

  const [key] = await skills.listKeys(deps, tenantId, { from: '2027-03-01', to: '2027-03-31' })
  expect(await skills.check(deps, tenantId, key)).toEqual([
    { message: "Ledger rows that are in no skill's figures: 1." },
    { message: 'review v1 (2027-03-10) has 0.007, but the ledger has 0.01.' },
  ])
  await skills.rebuild(deps, tenantId, key)
  restore()

  const read = inputs
    .flatMap((input) => Object.values(input.ExpressionAttributeValues ?? {}))
    .join()
  expect(read).toContain('LEDGER#2027-03')
  expect(read).not.toContain('LEDGER#2027-05')
  expect(await skills.check(deps, tenantId, '2027-05')).toEqual([])
  expect(await check()).toEqual([])
})
