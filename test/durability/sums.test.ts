import { ScanCommand } from '@aws-sdk/lib-dynamodb'
import fc from 'fast-check'
import pMap from 'p-map'
import { expect, it } from 'vitest'
import { formatUsd, sum } from '../../lib/money/index.ts'
import { booksOf } from '../support/books.ts'
import { givenClock } from '../support/clock.ts'
import { givenDatabase } from '../support/database.ts'
import { expectSumsToAgree, readLedger } from '../support/expect-sums.ts'
import { interceptTable } from '../support/intercept-table.ts'
import { eventually, ok } from '../support/journeys.ts'
import { anyHistory, expectHistoryToAddUp, streamBadly } from '../support/random-books.ts'
import { aPin, someOwners } from '../support/skill-books.ts'
import { givenStack } from '../support/stack.ts'
import { givenMixedWork } from './mixed-work.ts'
import { givenSeed } from './seed.ts'
import { histories, mixedJobs, tinyCalls } from './sizes.ts'

const draw = givenSeed('Sums')
const clock = givenClock(Date.parse('2027-03-10T12:00:00Z'), { haste: 10 })
const stack = await givenStack({ clock })
const { tables } = await givenDatabase()

it(`sums every breakdown to the ledger in each of ${histories} random histories`, async () => {
  const property = fc.asyncProperty(anyHistory, (history) => expectHistoryToAddUp(tables, history))
  const seed = draw('histories', 2 ** 31)

  await fc.assert(property, { seed, numRuns: histories, endOnFailure: true, unbiased: true })
}, 600_000)

it.each([
  ['RollupMarker', 'the total by skill'],
  ['SkillMarker', 'the total of the skills and no skill'],
])('fails if a %s is written without its condition', async (entity, figure) => {
  const calls = [{ fate: 'paid', amount: 5n, model: 'main', hoursLater: 0 }]
  const root = { skill: aPin('review'), agent: someOwners.agent, calls, ends: [], children: [] }
  const trees = [{ root, principalId: 'key_1', spaceId: null, tag: null }]
  interceptTable(tables, ({ input }, send) => {
    for (const { Put } of input.TransactItems ?? []) {
      if (Put?.Item._et !== entity) continue
      delete Put.ConditionExpression
      delete Put.ExpressionAttributeNames
    }
    return send()
  })

  const playing = expectHistoryToAddUp(tables, { timeZone: 'UTC', trees, streamSeed: 1 })

  await expect(playing).rejects.toThrow(figure)
})

async function runsOf({ table }, tenantId: string) {
  const runs = []
  let ExclusiveStartKey: object | undefined
  do {
    const scan = new ScanCommand({ TableName: table.getName(), ExclusiveStartKey })
    const page = await table.getDocumentClient().send(scan)
    runs.push(...page.Items.filter((item) => item._et === 'Run' && item.tenantId === tenantId))
    ExclusiveStartKey = page.LastEvaluatedKey
  } while (ExclusiveStartKey)
  return runs
}

it('sums every breakdown through real agents, delegates, repairs, cancels and cut streams', async () => {
  const { deps, model } = stack
  const tenant = await stack.givenTenant()
  const work = await givenMixedWork(tenant, model, draw)

  await pMap(Array(mixedJobs).keys(), work.doJob, { concurrency: 4 })
  const runs = await eventually(async () => {
    const found = await runsOf(deps, tenant.id)
    expect(found.filter(({ finishedAt }) => finishedAt === undefined)).toEqual([])
    return found
  })
  const rows = await readLedger(deps, tenant.id)
  for (const { id, client } of work.backgroundRuns) {
    const tree = rows.filter(({ owners }) => owners.rootRunId === id)
    const costUsd = formatUsd(sum(tree.map(({ amount }) => amount)))
    expect(await ok(client.get(`/api/runs/${id}`))).toMatchObject({ costUsd })
  }

  await work.deleteThreads()
  await streamBadly(deps, tenant.id, draw('stream', 2 ** 31))
  await eventually(async () =>
    expect((await runsOf(deps, tenant.id)).length).toBeLessThan(runs.length),
  )

  const uses = runs
    .filter(({ kind }) => kind === 'skill')
    .map(({ id, name, status }) => ({ runId: id, name, outcome: status }))
  const days = { from: '2027-03-01', to: '2027-03-31' }
  await expectSumsToAgree(deps, booksOf(deps, tenant.id).actor, { days, uses })

  console.log({ runs: runs.length, uses: uses.length, rows: rows.length })
  const outcomes = new Set(uses.map(({ outcome }) => outcome))
  expect(outcomes).toEqual(new Set(['succeeded', 'failed', 'cancelled']))
  expect(runs.some(({ kind, retries }) => kind === 'skill' && retries > 0)).toBe(true)
  expect(rows.some(({ estimated }) => estimated)).toBe(true)
  expect(rows.some(({ owners }) => owners.purpose === 'repair')).toBe(true)
}, 600_000)

it(`sees ${tinyCalls} calls of $0.004 as their exact sum, in reports and budgets`, async () => {
  const { id, owner } = await stack.givenTenant()
  const { spend } = booksOf(stack.deps, id)

  await pMap(Array(tinyCalls).keys(), () => spend('0.004'), { concurrency: 4 })

  const totalUsd = String(tinyCalls / 250)
  expect(await ok(owner.get('/api/costs'))).toMatchObject({ totalUsd })
  expect(await ok(owner.get('/api/budgets/tenant'))).toMatchObject({ spentUsd: totalUsd })
}, 600_000)
