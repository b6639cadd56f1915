import { randomUUID } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import { limits, newId } from '../../../lib/kernel/index.ts'
import { lifetime } from '../../../lib/money/calendar/periods.ts'
import { correctingRows, standingAsBooked } from '../../../lib/money/corrections/correcting-rows.ts'
import {
  bookCorrection,
  closeAbandonedCalls,
  formatUsd,
  getCall,
  getTenantBudget,
  parseUsd,
  readTreeCosts,
  savePricing,
  saveTag,
  setTenantBudget,
  sum,
} from '../../../lib/money/index.ts'
import { eachRow } from '../../../lib/money/ledger/each-row.ts'
import { createTeam } from '../../../lib/tenants/index.ts'
import { givenClock } from '../../support/clock.ts'
import { givenDatabase } from '../../support/database.ts'
import { payForUse } from '../../support/paid-call.ts'

const { tables } = await givenDatabase()
const operator = { kind: 'operator' }
const reason = 'As agreed.'
const dayMs = 24 * 60 * 60 * 1000

function givenTenant() {
  const clock = givenClock(Date.parse('2027-03-31T12:00:00Z'))
  const deps = { ...tables, clock, log: console }
  const tenantId = newId('tnt', clock.now())
  const finance = { kind: 'person', tenantId, id: 'per_1', role: 'finance', teamIds: [] }
  async function ledger() {
    const rows = []
    for await (const row of eachRow(deps.table, tenantId, lifetime, clock.now())) rows.push(row)
    return rows
  }
  return {
    deps,
    tenantId,
    finance,
    ledger,
    pay: (usd, options) => payForUse(deps, tenantId, usd, options),
    spent: async () => (await getTenantBudget(deps, finance)).spentUsd,
    markUp: (percent) =>
      savePricing(deps, operator, tenantId, { markupBasisPoints: 100 * percent, deals: [] }),
    team: async (name) => (await createTeam(deps, { ...finance, role: 'admin' }, { name })).id,
    move: (callId, to) => bookCorrection(deps, finance, { callId, reason, ...to }),
    restate: (callId, costUsd, more = {}) =>
      bookCorrection(deps, operator, { tenantId, callId, costUsd, reason, ...more }),
  }
}

describe('a call with a fixed price', () => {
  it('is held with its markup, and is not made unless the whole of it fits', async () => {
    const { deps, finance, pay, markUp, spent } = givenTenant()
    await markUp(50)
    await setTenantBudget(deps, finance, { limitUsd: '2.9', period: 'month' })
    const use = vi.fn()

    await pay('1', { use })

    await expect(pay('1', { use })).rejects.toMatchObject({ code: 'budget_exceeded' })
    expect(use).toHaveBeenCalledOnce()
    expect(await spent()).toBe('1.5')
  })

  const estimate = {
    estimated: true,
    amount: parseUsd('1.5'),
    providerAmount: parseUsd('1'),
    listAmount: parseUsd('1'),
    prices: { uses: '1500000' },
    supplier: { provider: 'example', model: 'lookup-v1' },
  }

  it('is booked as an estimate, with its prices and supplier, if it throws', async () => {
    const { pay, markUp, ledger } = givenTenant()
    await markUp(50)

    await expect(pay('1', { use: () => Promise.reject(new Error('Cut')) })).rejects.toThrow('Cut')

    expect(await ledger()).toMatchObject([estimate])
  })

  it('is booked so by the sweeper too, at the prices that it was held at', async () => {
    const { deps, pay, markUp, ledger } = givenTenant()
    await markUp(50)
    async function outlastTheHold() {
      await markUp(900)
      deps.clock.skip(21 * 60 * 1000)
      await closeAbandonedCalls(deps)
    }

    await pay('1', { use: outlastTheHold })

    expect(await ledger()).toMatchObject([estimate])
  })
})

describe("the operator's correction", () => {
  it('brings an estimate down with new rows, which fall on today', async () => {
    const { deps, pay, markUp, restate, ledger, spent } = givenTenant()
    await markUp(100)
    const callId = await pay('5', { isCounted: false })
    const [booked] = await ledger()
    deps.clock.skip(dayMs)
    await pay('10')

    const call = await restate(callId, '4')

    expect(call).toMatchObject({ costUsd: '4', bookedUsd: '10', estimated: false })
    const rows = await ledger()
    expect(rows).toContainEqual(booked)
    const added = rows.filter((row) => row.correction).sort((a, b) => Number(a.amount - b.amount))
    const correction = { callId, reason, byId: 'operator' }
    const alike = { day: '2027-04-01', owners: booked.owners, correction }
    expect(added).toMatchObject([
      { ...alike, estimated: true, amount: parseUsd('-10'), providerAmount: parseUsd('-5') },
      { ...alike, estimated: false, amount: parseUsd('4'), providerAmount: parseUsd('2') },
    ])
    expect(await spent()).toBe('14')
  })

  it('never takes a call below zero, however many arrive at once', async () => {
    const { pay, restate, ledger, spent } = givenTenant()
    const callId = await pay('1')

    const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => restate(callId, '0')))

    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1)
    expect(sum((await ledger()).map(({ amount }) => amount))).toBe(0n)
    expect(await spent()).toBe('0')
  })

  it('is booked once for one key, even if another has followed it', async () => {
    const { pay, restate, spent } = givenTenant()
    const callId = await pay('1')
    const once = { idempotencyKey: randomUUID() }
    await Promise.all([restate(callId, '0.5', once), restate(callId, '0.5', once)])
    await restate(callId, '0.75')

    expect((await restate(callId, '0.5', once)).corrections).toHaveLength(2)

    expect(await spent()).toBe('0.75')
    await expect(restate(callId, '0.1', once)).rejects.toMatchObject({
      code: 'idempotency_mismatch',
    })
  })

  it("shows in its run's cost", async () => {
    const { deps, tenantId, pay, restate } = givenTenant()
    const owners = { runId: 'run_1', rootRunId: 'run_1' }
    const callId = await pay('1', { owners, caps: [{ id: 'run_1', limit: null }] })
    async function costOfRun() {
      const tree = { rootRunId: 'run_1', cappedRunId: 'run_1' }
      return formatUsd((await readTreeCosts(deps.table, tenantId, tree)).total.get('run_1'))
    }
    expect(await costOfRun()).toBe('1')

    await restate(callId, '0.25')

    expect(await costOfRun()).toBe('0.25')
  })

  it('is refused to finance, if stale, and past the limit for one call', async () => {
    const { tenantId, pay, move, restate } = givenTenant()
    const callId = await pay('100')
    for (let usd = 1; usd <= limits.correctionsPerCall; usd++) await restate(callId, String(usd))

    for (const credit of [{ costUsd: '0' }, { costUsd: '0', tenantId }]) {
      await expect(move(callId, credit)).rejects.toMatchObject({ code: 'forbidden' })
    }
    const stale = restate(callId, '0', { revision: 0 })
    await expect(stale).rejects.toMatchObject({ code: 'stale_revision' })
    await expect(restate(callId, '0')).rejects.toMatchObject({ code: 'too_large' })
  })
})

describe("finance's correction", () => {
  it('moves what the call costs now, by two rows that sum to zero', async () => {
    const { deps, finance, pay, team, move, restate, spent } = givenTenant()
    const [sales, legal] = [await team('Sales'), await team('Legal')]
    const tag = await saveTag(deps, finance, { name: 'CC-1' })
    const callId = await pay('3', { owners: { teamId: sales } })
    await restate(callId, '2')

    const call = await move(callId, { teamId: legal, tagId: tag.id })

    expect(call.corrections).toMatchObject([
      { by: 'The operator', rows: [{ costUsd: '-1' }] },
      {
        before: { team: { label: 'Sales' }, tag: { label: 'No tag' } },
        after: { team: { label: 'Legal' }, tag: { label: 'CC-1' } },
        rows: [{ costUsd: '2' }, { costUsd: '-2' }],
      },
    ])
    expect(await spent()).toBe('2')
    const [{ id: rowId }] = call.corrections[1].rows
    expect(await getCall(deps, finance, { callId: rowId })).toEqual(call)
  })

  it("refuses no change, and another tenant's call, team or tag", async () => {
    const [ours, theirs] = [givenTenant(), givenTenant()]
    const callId = await ours.pay('1')
    const tag = await saveTag(theirs.deps, theirs.finance, { name: 'CC-1' })
    const teamId = await theirs.team('Sales')

    for (const to of [{}, { teamId: null }, { teamId }, { tagId: tag.id }]) {
      await expect(ours.move(callId, to)).rejects.toMatchObject({ code: 'invalid_input' })
    }
    for (const id of [callId, 'call_zzzzzzzzzzzzzzzzzzzzzzzzzz', 'nonsense']) {
      await expect(theirs.move(id, { teamId })).rejects.toMatchObject({ code: 'not_found' })
    }
    expect(await ours.ledger()).toHaveLength(1)
  })
})

it('leaves the whole of a call with its last owners, and nothing with any other', () => {
  const amount = fc.bigInt(0n, 10n ** 12n)
  const owner = fc.constantFrom(null, 'a', 'b')
  const calls = fc.record({
    amount,
    listAmount: amount,
    providerAmount: amount,
    estimated: fc.boolean(),
    owners: fc.record({ teamId: owner, tag: owner }),
  })
  const standings = fc.record({ amount, estimated: fc.boolean(), teamId: owner, tag: owner })

  const property = fc.property(calls, fc.array(standings, { minLength: 1 }), (call, changes) => {
    const steps = [standingAsBooked(call), ...changes]
    const rows = [call, ...changes.flatMap((to, index) => correctingRows(call, steps[index], to))]

    const { teamId, tag, estimated, amount } = steps.at(-1)
    const isLast = ({ owners, ...row }) =>
      owners.teamId === teamId && owners.tag === tag && row.estimated === estimated
    const others = rows.filter((row) => !isLast(row))
    expect(sum(rows.filter(isLast).map((row) => row.amount))).toBe(amount)
    expect(sum(others.map((row) => row.amount))).toBe(0n)
    if (call.amount > 0n) expect(sum(others.map((row) => row.listAmount))).toBe(0n)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

it('still shows a sum that a correction has taken past the largest amount', async () => {
  const { pay, ledger, restate, spent } = givenTenant()
  await pay('1')
  await pay('1')

  await restate((await ledger())[0].callId, '999999999999')

  expect(await spent()).toBe('1000000000000')
})
