import { setTimeout } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { formatUsd, parseUsd, sum } from '../../lib/money/index.ts'
import { givenBooks } from '../support/budgets.ts'
import { givenClock } from '../support/clock.ts'
import { interceptTable } from '../support/intercept-table.ts'
import { ended, givenAgent, givenThread, immediately, ok } from '../support/journeys.ts'
import { givenStack } from '../support/stack.ts'
import { billedScript, givenBudgets, settledSpend } from './provider-bill.ts'
import { givenSeed } from './seed.ts'
import { callsAmidFaults } from './sizes.ts'

const clock = givenClock(Date.parse('2027-03-10T12:00:00Z'))
const { deps, model, givenTenant } = await givenStack({ clock })

/** Four levels of agents, each of which delegates three times over for as long as it may. */
async function givenRunaway(budgetsOn) {
  const { owner } = await givenTenant()
  let top = await givenAgent(owner, 'Worker')
  for (const name of ['Lead', 'Manager', 'Director']) {
    top = await givenAgent(owner, name, { delegates: [immediately(top)] })
  }
  const budgets = await givenBudgets(owner, [
    ...budgetsOn(top),
    { scope: { kind: 'each_user' }, period: 'day', limitUsd: '0.5' },
  ])
  clock.skip(5000)

  const bill = billedScript(model, 600, ({ tools }) => {
    const name = tools.find((tool) => tool.startsWith('delegate__'))
    if (!name) return { text: 'Done.' }
    return {
      toolCalls: [1, 2, 3].map((part) => ({ name, input: { task: `Part ${bill.calls}.${part}` } })),
    }
  })
  return { owner, top, bill, budget: budgets[0] }
}

it("stops a runaway tree at its coordinator's budget, which delegating does not dodge", async () => {
  const { owner, top, bill, budget } = await givenRunaway(({ id }) => [
    { scope: { kind: 'agent', id }, period: 'week', limitUsd: '0.15' },
  ])

  const events = await (await givenThread(owner, top)).say('Go.')

  expect(events.at(-1)).toMatchObject({ code: 'budget_exceeded' })
  expect(bill.calls).toBeGreaterThan(8)
  expect(bill.total).toBeLessThanOrEqual(parseUsd('0.15'))
  expect(await settledSpend(owner)).toEqual({ tenant: bill.total, [budget.id]: bill.total })
}, 300_000)

it('stops a runaway background tree at the default per run, whatever cap it asks for', async () => {
  const { owner, top, bill } = await givenRunaway(() => [
    { scope: { kind: 'each_run' }, limitUsd: '0.15' },
  ])

  const { id } = await ok(
    owner.post('/api/runs', { agentId: top.id, text: 'Go.', maxCostUsd: '100' }),
  )

  expect(await ended(owner, id)).toMatchObject({ error: { code: 'budget_exceeded' } })
  expect(bill.calls).toBeGreaterThan(8)
  expect(bill.total).toBeLessThanOrEqual(parseUsd('0.15'))
  expect(await settledSpend(owner)).toEqual({ tenant: bill.total })
}, 300_000)

const faultNames = [
  'TransactionConflictException',
  'ProvisionedThroughputExceededException',
  'ThrottlingException',
  'ReplyLost',
]

it(`passes no budget in ${callsAmidFaults} calls amid conflicts, throttling and lost replies`, async () => {
  const draw = givenSeed('Faults under budgets')
  const books = givenBooks(deps)
  const cents = (count: number) => formatUsd(BigInt(count) * 10_000_000n)
  const limits = { tenant: 2 * callsAmidFaults, team: callsAmidFaults / 2, person: callsAmidFaults }
  await books.edit('tenant', { limitUsd: cents(limits.tenant) })
  await books.add({ kind: 'each_user' }, cents(limits.person), { period: 'day' })
  const team = await books.add({ kind: 'team', id: 'team_0' }, cents(limits.team), {
    period: 'week',
  })

  let requests = 0
  let faults = 0
  const restore = interceptTable(deps, async (request, send) => {
    const isOurs = JSON.stringify(request.input, (_, value) =>
      typeof value === 'bigint' ? '' : value,
    ).includes(books.tenantId)
    const name = isOurs && faultNames[draw(`fault ${requests++}`, 10 * faultNames.length)]
    if (!name) return send()
    faults++
    if (name === 'ReplyLost') await send().catch(() => {})
    throw Object.assign(new Error(name), { name })
  })

  const sent = []
  async function call(index: number) {
    const owners = { principalId: `per_${index % 3}`, teamId: `team_${index % 2}` }
    const open = await books.open(cents(5 + draw(`worst ${index}`, 20)), {
      floorUsd: '0.02',
      ...owners,
    })
    const amount = (open.held * BigInt(50 + draw(`share ${index}`, 51))) / 100n
    sent.push({ ...owners, amount })
    await setTimeout(draw(`time ${index}`, 50))
    await books.close(open, formatUsd(amount))
  }
  await Promise.allSettled(Array.from({ length: callsAmidFaults }, (_, index) => call(index)))
  restore()
  books.clock.skip(21 * 60_000)
  await books.sweep()
  console.log({ requests, faults, sent: sent.length })

  const billOf = (isIts) => sum(sent.filter(isIts).map(({ amount }) => amount))
  const expectWithin = (bill: bigint, limit: number) =>
    expect(bill).toBeLessThanOrEqual(parseUsd(cents(limit)))
  expectWithin(billOf(Boolean), limits.tenant)
  expectWithin(
    billOf(({ teamId }) => teamId === 'team_0'),
    limits.team,
  )
  for (const id of ['per_0', 'per_1', 'per_2']) {
    expectWithin(
      billOf(({ principalId }) => principalId === id),
      limits.person,
    )
  }
  expect(faults).toBeGreaterThan(callsAmidFaults / 4)
  expect(sent.length).toBeGreaterThan(callsAmidFaults / 20)
  const tenant = await books.view('tenant')
  expect(parseUsd(tenant.spentUsd)).toBeGreaterThanOrEqual(billOf(Boolean))
  expectWithin(parseUsd(tenant.spentUsd), limits.tenant)
  expect([tenant.heldUsd, (await books.view(team.id)).heldUsd]).toEqual(['0', '0'])
  expect(await books.check()).toEqual([])
}, 300_000)
