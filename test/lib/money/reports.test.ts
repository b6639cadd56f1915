import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { transact } from '../../../lib/aws/index.ts'
import { newId } from '../../../lib/kernel/index.ts'
import { calendarTerm } from '../../../lib/money/calendar/store.ts'
import {
  formatUsd,
  listCalls,
  parseUsd,
  reportCosts,
  reportForecast,
  reportTrend,
  sum,
} from '../../../lib/money/index.ts'
import { recordClosedCall } from '../../../lib/money/ledger/store.ts'
import { axes } from '../../../lib/money/reports/axes.ts'
import { daysBefore } from '../../../lib/money/reports/resolve-days.ts'
import { areSummedTogether, OwnerAxis } from '../../../lib/money/reports/schema.ts'
import { viewWith } from '../../../lib/money/reports/views.ts'
import { CostAxis } from '../../../lib/money/schema.ts'
import { givenClock } from '../../support/clock.ts'
import { givenDatabase } from '../../support/database.ts'
import { seedLedger } from '../../support/seed-ledger.ts'

const { tables } = await givenDatabase()
const { table } = tables
const deps = { table, clock: givenClock(Date.parse('2027-04-02T21:00:00Z')) }

function givenFinance() {
  const tenantId = newId('ten', Date.parse('2027-02-01'))
  return { kind: 'key', tenantId, id: 'key_1', role: 'finance', teamIds: [] }
}

const finance = givenFinance()
const days = { from: '2027-03-30', to: '2027-04-02' }
const ledger = await seedLedger(deps, finance.tenantId, { days, count: 150 })

async function book(fields, { tenantId } = finance) {
  const callId = newId('call', deps.clock.now())
  const row = { ...ledger.rows[0], tenantId, callId, day: days.to, cacheSavings: 0n, ...fields }
  await recordClosedCall(table, row)
  return row
}

const credit = await book({
  amount: parseUsd('-100'),
  quantities: {},
  correction: { callId: ledger.rows[0].callId, reason: 'Billed twice', byId: 'key_1' },
})
const rows = [...ledger.rows, credit]

const keyOn = {
  skill: ({ owners }) => owners.skill?.name ?? null,
  skillVersion: ({ owners: { skill } }) => skill && `${skill.name}@${skill.version}`,
  agent: ({ owners }) => owners.agent.id,
  purpose: ({ owners }) => owners.purpose,
  model: ({ owners }) => owners.model,
  team: ({ owners }) => owners.teamId,
  user: ({ owners }) => owners.principalId,
  space: ({ owners }) => owners.spaceId,
  tag: ({ owners }) => owners.tag,
  day: ({ day }) => day,
}
const likeRow = (row, axes) =>
  Object.fromEntries(axes.map((axis) => [axis, keyOn[axis](row) ?? '(none)']))
const rowsLike = (row, axes) =>
  rows.filter((other) => axes.every((axis) => keyOn[axis](other) === keyOn[axis](row)))
const costOf = (some) => formatUsd(sum(some.map(({ amount }) => amount)))
const added = (amounts) => formatUsd(sum(amounts.map(parseUsd)))
const report = (query) => reportCosts(deps, finance, { ...days, groupBy: 'skill', ...query })

function expectBreakdown(given, axis, wanted) {
  const keys = [...new Set(wanted.map(keyOn[axis]))]
  const costOfKey = (key) => costOf(wanted.filter((row) => keyOn[axis](row) === key))
  expect(new Map(given.rows.map(({ key, costUsd }) => [key, costUsd]))).toEqual(
    new Map(keys.map((key) => [key, costOfKey(key)])),
  )
  expect(given.totalUsd).toBe(costOf(wanted))
}

describe('a report', () => {
  it.each(CostAxis.options)('by %s agrees with the ledger, a credit included', async (groupBy) => {
    const given = await report({ groupBy })

    expectBreakdown(given, groupBy, rows)
    expect(given).toMatchObject({
      totalUsd: expect.stringMatching(/^-/),
      calls: 150,
      cacheSavingsUsd: formatUsd(sum(rows.map(({ cacheSavings = 0n }) => cacheSavings))),
      tokens: { cacheRead: rows.reduce((all, row) => all + (row.quantities.cacheRead ?? 0), 0) },
    })
  })

  it('narrows by any owners that are summed together', async () => {
    const together = fc.constantFrom(
      ['team', 'agent', 'skill', 'skillVersion', 'purpose', 'model'],
      ['team', 'user', 'space', 'tag'],
    )
    const someAxes = together.chain((axes) =>
      fc.tuple(fc.constantFrom(...axes, 'day'), fc.subarray(axes, { minLength: 1, maxLength: 2 })),
    )
    await fc.assert(
      fc.asyncProperty(someAxes, fc.constantFrom(...rows), async ([groupBy, axes], row) => {
        expectBreakdown(
          await report({ groupBy, ...likeRow(row, axes) }),
          groupBy,
          rowsLike(row, axes),
        )
      }),
      { numRuns: 12, seed: 4 },
    )
  })

  it('names the owners that it is narrowed to', async () => {
    const [[agent], [team]] = [ledger.agents, ledger.teams]
    const { filters } = await report({
      groupBy: 'day',
      skill: '(none)',
      agent: agent.id,
      team: team.id,
    })

    expect(filters.map(({ label }) => label)).toEqual(['No skill', agent.name, team.name])
  })

  it('says which owners cannot be combined', async () => {
    await expect(report({ groupBy: 'user', skill: 'ticket.triage' })).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining('user and skill'),
    })
  })

  it('tells the screens truly which those are', () => {
    for (const [a, b] of OwnerAxis.options.flatMap((a) => OwnerAxis.options.map((b) => [a, b]))) {
      expect(areSummedTogether([a, b])).toBe(viewWith([axes[a].field, axes[b].field]) !== undefined)
    }
  })

  it('splits its one row of no skill by agent and purpose', async () => {
    const [none, ...others] = (await report()).rows.filter(({ key }) => key === null)

    expect(others).toEqual([])
    expect(added(none.parts.map(({ costUsd }) => costUsd))).toBe(none.costUsd)
    const chats = rows.filter(({ owners }) => owners.purpose === 'chat')
    expect(none.parts).toContainEqual(
      expect.objectContaining({
        agent: expect.objectContaining({ label: 'Chat Agent' }),
        purpose: { key: 'chat', label: 'Chat' },
        costUsd: costOf(chats.filter(({ owners }) => owners.agent.name === 'Chat Agent')),
      }),
    )
  })

  it('compares each row with the period before', async () => {
    const query = { from: '2027-03-31', to: '2027-03-31', groupBy: 'model', compare: 'previous' }
    const { previous, rows: given } = await report(query)

    const before = rows.filter(({ day }) => day === '2027-03-30')
    expect(previous).toMatchObject({ from: '2027-03-30', totalUsd: costOf(before) })
    const ofModel = before.filter(({ owners }) => owners.model === given[0].key)
    expect(given[0].previousUsd).toBe(costOf(ofModel))
  })

  it.each([
    ['2027-03-01', '2027-03-10', '2027-02-01', '2027-02-10'],
    ['2027-03-01', '2027-03-30', '2027-02-01', '2027-02-28'],
    ['2027-02-01', '2027-02-28', '2027-01-01', '2027-01-31'],
    ['2027-01-04', '2027-01-10', '2026-12-28', '2027-01-03'],
    ['1000-01-01', '2999-12-31', '0001-01-01', '0999-12-31'],
  ])('compares %s to %s with %s to %s', (from, to, ...before) => {
    expect(Object.values(daysBefore({ from, to }))).toEqual(before)
  })

  it("goes by the tenant's days, as the list of calls does", async () => {
    const actor = givenFinance()
    const calendar = {
      timeZone: 'Pacific/Auckland',
      earliestDay: '2027-03-01',
      movedAtMs: 0,
      revision: 0,
    }
    await transact(calendarTerm.replace(table, actor.tenantId, calendar))
    const row = await book({ day: '2027-04-03' }, actor)

    expect(await reportCosts(deps, actor, { groupBy: 'day' })).toMatchObject({
      from: '2027-04-01',
      to: '2027-04-03',
      rows: [{ key: '2027-04-03' }],
    })
    const { items } = await listCalls(deps, actor, { from: '2027-04-02T20:00:00Z' })
    expect(items).toMatchObject([{ id: row.callId }])
  })
})

it('splits each day of a trend between the dearest owners and the rest', async () => {
  const trend = await reportTrend(deps, finance, { ...days, splitBy: 'user' })

  const dearest = (await report({ groupBy: 'user' })).rows.slice(0, 6)
  expect(dearest).toMatchObject(trend.series)
  expect(trend.days).toHaveLength(4)
  for (const { day, totalUsd, seriesUsd, restUsd } of trend.days) {
    const ofDay = rows.filter((row) => row.day === day)
    expect([totalUsd, added([...seriesUsd, restUsd])]).toEqual(Array(2).fill(costOf(ofDay)))
    expect(seriesUsd[0]).toBe(costOf(ofDay.filter((row) => keyOn.user(row) === dearest[0].key)))
  }
})

it("forecasts a month from the days before it, and gives each day's part", async () => {
  const given = await reportForecast(deps, finance, { period: 'month' })

  expect(given.spentUsd).toBe(costOf(rows.filter(({ day }) => day >= '2027-04')))
  expect(given.days).toHaveLength(30)
  expect(parseUsd(given.days.at(-1).expectedUsd)).toBe(
    parseUsd(costOf(rows.filter(({ day }) => day < days.to))) / 3n,
  )
  const parts = given.days.flatMap(({ spentUsd, expectedUsd }) => [spentUsd, expectedUsd])
  expect(added(parts)).toBe(given.forecastUsd)
})

describe('the list of calls', () => {
  async function allPages(query) {
    const pages = [await listCalls(deps, finance, query)]
    while (pages.at(-1).next) {
      pages.push(await listCalls(deps, finance, { ...query, cursor: pages.at(-1).next }))
    }
    return pages
  }
  const idsIn = (pages) => pages.flatMap(({ items }) => items.map(({ id }) => id))
  const newestFirst = (some) => some.map(({ callId }) => callId).toReversed()

  it('pages through every row once, newest first and across the end of a month', async () => {
    const pages = await allPages(days)

    expect(pages.map(({ items }) => items.length)).toEqual([100, 51])
    expect(idsIn(pages)).toEqual(newestFirst(rows))
    expect(pages[0].items[0]).toMatchObject({
      costUsd: '-100',
      correctsId: rows[0].callId,
      owners: { agent: { label: credit.owners.agent.name } },
    })
  })

  it('finds the calls of any owners, also those that no report combines', async () => {
    const someAxes = fc.subarray(Object.keys(keyOn).slice(0, -1), { minLength: 1, maxLength: 3 })
    await fc.assert(
      fc.asyncProperty(someAxes, fc.constantFrom(...rows), async (axes, row) => {
        const pages = await allPages({ ...days, ...likeRow(row, axes) })
        expect(idsIn(pages)).toEqual(newestFirst(rowsLike(row, axes)))
      }),
      { numRuns: 8, seed: 2 },
    )
  })
})

it.each([
  [reportCosts, { groupBy: 'skill' }, { rows: [] }],
  [reportTrend, { splitBy: 'skill' }, { days: [] }],
  [reportForecast, { period: 'month' }, { spentUsd: '0', forecastUsd: null }],
  [listCalls, { cursor: credit.callId }, { items: [] }],
])("%o shows nothing to a member, or to another tenant's finance", async (verb, query, nothing) => {
  const asMember = verb(deps, { ...finance, role: 'member' }, query)

  await expect(asMember).rejects.toMatchObject({ code: 'forbidden' })
  expect(await verb(deps, givenFinance(), query)).toMatchObject(nothing)
})
