import fc from 'fast-check'
import { expect, it } from 'vitest'
import { newId } from '../../../lib/kernel/index.ts'
import {
  closeAbandonedCalls,
  closeCall,
  formatUsd,
  getTenantBudget,
  listTreeRows,
  openCall,
  parseUsd,
  reportCosts,
  rollUp,
  setTenantBudget,
  sum,
} from '../../../lib/money/index.ts'
import { CostAxis } from '../../../lib/money/schema.ts'
import { givenClock } from '../../support/clock.ts'
import { givenDatabase } from '../../support/database.ts'
import { interceptTable } from '../../support/intercept-table.ts'

const { tables } = await givenDatabase()
const minutes = 60_000

async function givenBudget(limitUsd: string | null, start = '2027-03-10T12:00:00Z') {
  const clock = givenClock(Date.parse(start))
  const deps = { ...tables, clock, log: { error() {} } }
  const tenantId = newId('ten', Date.now())
  const actor = { kind: 'key', tenantId, id: 'key_1', role: 'finance', teamIds: [] }
  const setLimit = (limitUsd, revision?) => setTenantBudget(deps, actor, { limitUsd, revision })
  await setLimit(limitUsd)

  function open(worstUsd: string, { floorUsd = '0.01', ...owned } = {}) {
    const owners = {
      ...{ purpose: 'chat', agent: { id: 'agt_1', name: 'Chat' }, principalId: 'key_1' },
      ...{ skill: null, teamId: null, spaceId: null, tag: null, model: 'main' },
      ...{ runId: 'run_1', rootRunId: 'run_1', ...owned },
    }
    const need = { worstCase: parseUsd(worstUsd), floor: parseUsd(floorUsd) }
    return openCall(deps, { tenantId, owners, ...need })
  }
  const close = (call, amount = call.held) => closeCall(deps, call, { amount, estimated: false })
  return {
    clock,
    open,
    close,
    setLimit,
    spend: async (usd, owned?) => close(await open(usd, owned)),
    sweep: () => closeAbandonedCalls(deps),
    rows: () => listTreeRows(deps.table, tenantId, 'run_1'),
    report: (query = {}) => reportCosts(deps, actor, { groupBy: 'skill', ...query }),
    async state() {
      const { spentUsd, heldUsd } = await getTenantBudget(deps, actor)
      return { spentUsd, heldUsd }
    },
  }
}

it('writes and reads any amount exactly', () => {
  expect([0n, 315_000n, 10n ** 10n].map(formatUsd)).toEqual(['0', '0.000315', '10'])
  fc.assert(
    fc.property(fc.bigInt(0n, 10n ** 21n), (amount) => parseUsd(formatUsd(amount)) === amount),
    { seed: 1 },
  )
})

it('runs three of ten $0.30 calls in full and one shortened when $1 remains', async () => {
  const { spend, state } = await givenBudget('1')

  const results = await Promise.allSettled(Array.from({ length: 10 }, () => spend('0.3')))

  const outcomes = results.map(({ value, reason }) => reason?.code ?? formatUsd(value.amount))
  expect(outcomes.toSorted()).toEqual([
    '0.1',
    '0.3',
    '0.3',
    '0.3',
    ...Array(6).fill('budget_exceeded'),
  ])
  expect(await state()).toEqual({ spentUsd: '1', heldUsd: '0' })
})

it('waits for a hold that is in the way, rather than refuse or shorten', async () => {
  const { open, close } = await givenBudget('1')
  const first = await open('0.9')

  const second = open('0.5')
  await close(first, parseUsd('0.1'))

  expect(formatUsd((await second).held)).toBe('0.5')
})

it('never passes the limit, and every breakdown sums to what the budget saw', async () => {
  const aCall = fc.record({
    cents: fc.integer({ min: 1, max: 60 }),
    usedPercent: fc.bigInt(0n, 100n),
    skill: fc.constantFrom(null, ...['a', 'b'].map((name) => ({ id: name, name, version: 1 }))),
    teamId: fc.constantFrom(null, 'team_1'),
    model: fc.constantFrom('main', 'other'),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(aCall, { minLength: 5, maxLength: 15 }), async (calls) => {
      const { open, close, state, report } = await givenBudget('1.5')
      const spending = calls.map(async ({ cents, usedPercent, ...owned }) => {
        const call = await open(String(cents / 100), owned)
        return (await close(call, (call.held * usedPercent) / 101n)).amount
      })

      const spent = sum((await Promise.allSettled(spending)).map(({ value = 0n }) => value))
      expect(spent).toBeLessThanOrEqual(parseUsd('1.5'))
      expect(await state()).toEqual({ spentUsd: formatUsd(spent), heldUsd: '0' })
      for (const groupBy of CostAxis.options) {
        const { totalUsd, rows } = await report({ groupBy })
        expect([parseUsd(totalUsd), sum(rows.map((row) => parseUsd(row.costUsd)))]).toEqual([
          spent,
          spent,
        ])
      }
    }),
    { seed: 11, numRuns: 6 },
  )
})

it('sums fractions of a cent without rounding, and amounts past 2⁵³ without loss', async () => {
  const { spend, state, report } = await givenBudget(null)
  for (let call = 0; call < 50; call++) await spend('0.004')
  await spend('10000000.000000001')

  expect((await state()).spentUsd).toBe('10000000.200000001')
  expect((await report()).totalUsd).toBe('10000000.200000001')
})

it('counts a row once however often it is closed or rolled up', async () => {
  const { open, close, rows, state, report } = await givenBudget('1')
  const call = await open('0.5')

  await close(call, parseUsd('0.2'))
  await close(call, parseUsd('0.4'))
  const [row] = await rows()
  await Promise.all([rollUp(tables.table, row), rollUp(tables.table, row), report()])

  expect(await state()).toEqual({ spentUsd: '0.2', heldUsd: '0' })
  expect((await report()).rows).toMatchObject([{ key: null, costUsd: '0.2', calls: 1 }])
})

it('books an abandoned call in full as an estimate, but only once it has expired', async () => {
  const { open, close, clock, sweep, state, rows } = await givenBudget('1')
  const call = await open('0.5')

  clock.skip(15 * minutes)
  await sweep()
  expect(await state()).toEqual({ spentUsd: '0', heldUsd: '0.5' })
  clock.skip(6 * minutes)
  await sweep()
  await close(call, parseUsd('0.1'))

  expect(await state()).toEqual({ spentUsd: '0.5', heldUsd: '0' })
  expect(await rows()).toMatchObject([{ estimated: true }])
})

it.each([
  ['its record', 'PutCommand'],
  ['its hold', 'UpdateCommand'],
])('charges nothing for a call that crashed with only %s written', async (_, written) => {
  const { open, clock, sweep, state, rows } = await givenBudget('1')
  const restore = interceptTable(tables, (request, send) => {
    const opens = request.input.Item?.state === 'open' || !request.input.Item
    if (request.command === 'QueryCommand' || (request.command === written && opens)) return send()
    return Promise.reject(new Error('The process died.'))
  })
  await expect(open('0.5')).rejects.toThrow('died')
  restore()
  expect((await state()).heldUsd).toBe(written === 'UpdateCommand' ? '0.5' : '0')

  clock.skip(21 * minutes)
  await sweep()

  expect(await state()).toEqual({ spentUsd: '0', heldUsd: '0' })
  expect(await rows()).toEqual([])
})

it('settles at the booked amount after a crash between closing and settling', async () => {
  const { open, close, clock, sweep, state } = await givenBudget('1')
  const call = await open('0.5')
  const restore = interceptTable(tables, ({ command }, send) =>
    command === 'UpdateCommand' ? Promise.reject(new Error('The process died.')) : send(),
  )
  await expect(close(call, parseUsd('0.1'))).rejects.toThrow('died')
  restore()

  clock.skip(21 * minutes)
  await sweep()

  expect(await state()).toEqual({ spentUsd: '0.1', heldUsd: '0' })
})

it('keeps holds that were slow, if the terms have not changed meanwhile', async () => {
  const { open, clock, state } = await givenBudget('1')
  const restore = interceptTable(tables, ({ command }, send) => {
    if (command === 'UpdateCommand') clock.skip(6000)
    return send()
  })

  await open('0.5')

  restore()
  expect(await state()).toEqual({ spentUsd: '0', heldUsd: '0.5' })
})

it('starts again when its holds took so long that the limit has changed', async () => {
  const { open, clock, setLimit, state } = await givenBudget('1')
  let stalled = false
  interceptTable(tables, async ({ command }, send) => {
    if (command === 'UpdateCommand' && !stalled) {
      stalled = true
      await setLimit('0')
      clock.skip(6000)
    }
    return send()
  })

  await expect(open('0.5')).rejects.toMatchObject({ code: 'budget_exceeded' })
  expect(await state()).toEqual({ spentUsd: '0', heldUsd: '0' })
})

it('settles a call in the month that it began, and starts the next month afresh', async () => {
  const { open, close, spend, clock, state, report } = await givenBudget(
    '1',
    '2027-03-31T23:59:00Z',
  )
  const call = await open('1')

  clock.skip(2 * minutes)
  await close(call)
  await spend('0.25')

  expect((await state()).spentUsd).toBe('0.25')
  expect((await report()).totalUsd).toBe('0.25')
  expect(
    (await report({ groupBy: 'day', from: '2027-03-31', to: '2027-04-01' })).rows,
  ).toMatchObject([
    { key: '2027-03-31', costUsd: '1' },
    { key: '2027-04-01', costUsd: '0.25' },
  ])
})

it('counts earlier spend against a new limit, and refuses a stale change to it', async () => {
  const { spend, setLimit } = await givenBudget(null)
  await spend('2')

  await setLimit('2', 1)

  await expect(spend('0.1')).rejects.toThrow(/resets on 2027-04-01/)
  await expect(setLimit('5', 1)).rejects.toMatchObject({ code: 'stale_revision' })
})

it("sweeps one tenant's abandoned call although another's cannot be closed", async () => {
  const [stuck, other] = [await givenBudget('1'), await givenBudget('1')]
  const { callId } = await stuck.open('0.5')
  await other.open('0.5')
  interceptTable(tables, ({ input }, send) =>
    input.Key?.sk === callId ? Promise.reject(new Error('Unreadable.')) : send(),
  )

  other.clock.skip(21 * minutes)
  await other.sweep()

  expect([(await stuck.state()).heldUsd, (await other.state()).heldUsd]).toEqual(['0.5', '0'])
})

it('does not call a budget spent when it is only held', async () => {
  const { open, clock } = await givenBudget('1')
  await open('1')
  clock.sleep = async () => clock.skip(10_000)

  await expect(open('0.5')).rejects.toMatchObject({ code: 'budget_held' })
})
