import { mkdir, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import pMap from 'p-map'
import { expect, it, vi } from 'vitest'
import { checkBudgets, formatUsd, parseUsd } from '../../lib/money/index.ts'
import { givenClock } from '../support/clock.ts'
import { givenDatabase } from '../support/database.ts'
import { givenHostProcess } from '../support/host-process.ts'
import { givenAgent, givenGate, givenThread, ok } from '../support/journeys.ts'
import { billedScript, givenBudgets, settledSpend } from './provider-bill.ts'
import { givenSeed } from './seed.ts'
import { killsUnderBudgets, turnsAtOnce } from './sizes.ts'

const shared = await givenDatabase()
const patiently = { timeout: 120_000, interval: 5 }

// These hosts keep real time, so their limits are for a lifetime: no period may end under a test.
const forLife = (scope: object, limitUsd: string) => ({ scope, period: 'lifetime', limitUsd })

async function outcomeOf(thread) {
  const { type, code } = (await thread.say('Go on.')).at(-1)
  return type === 'RUN_FINISHED' ? 'answered' : code
}

async function givenSharedHosts() {
  const { folder, model, start } = await givenHostProcess()
  await mkdir(join(folder, 'blobs'))
  async function startOne(name: string) {
    await mkdir(join(folder, name))
    await symlink(join(folder, 'blobs'), join(folder, name, 'blobs'))
    return start({ AWS_ENDPOINT_URL_DYNAMODB: shared.endpoint, RETINUE_DATA: join(folder, name) })
  }
  return { model, startOne }
}

it(`keeps ${turnsAtOnce} turns at once, from two hosts, within a budget worth about 50`, async () => {
  const { model, startOne } = await givenSharedHosts()
  const first = await startOne('first')
  const { id: tenantId, owner } = await first.givenTenant()
  const limit = parseUsd('0.5')
  const [budget] = await givenBudgets(owner, [forLife({ kind: 'tenant' }, formatUsd(limit))])
  const gate = givenGate()
  const bill = billedScript(model, 600, async () => {
    await gate.opened
    await setTimeout(100)
    return { text: 'Done.' }
  })

  // The second host starts in the middle of the first one's call, and must leave it alone.
  const underWay = outcomeOf(await givenThread(owner))
  await vi.waitUntil(() => bill.calls === 1, patiently)
  const second = await startOne('second')
  gate.open()
  expect([await underWay, bill.calls]).toEqual(['answered', 1])

  const clients = [first, second].map((host) => host.client(owner.apiKey))
  const newThread = (_: unknown, index: number) => givenThread(clients[index % 2])
  const threads = await pMap(Array(turnsAtOnce).fill(0), newThread, { concurrency: 10 })
  const startedAt = Date.now()
  const outcomes = await Promise.all(threads.map(outcomeOf))
  const seconds = (Date.now() - startedAt) / 1000
  const tally = (code: string) => outcomes.filter((outcome) => outcome === code).length
  const [answered, refused, held] = ['answered', 'budget_exceeded', 'budget_held'].map(tally)
  const afterCrowd = bill.total
  expect(afterCrowd, "the provider's bill").toBeLessThanOrEqual(limit)

  let followUps = 0
  while ((await outcomeOf(await newThread(0, followUps))) === 'answered') followUps++
  const percentOf = (amount: bigint) => Number((1000n * amount) / limit) / 10
  const used = { afterCrowd: percentOf(afterCrowd), atLast: percentOf(bill.total) }
  console.log({ answered, refused, held, seconds, followUps, used })

  expect(answered + refused + held, `outcomes: ${[...new Set(outcomes)]}`).toBe(turnsAtOnce)
  expect(bill.total, "the provider's bill").toBeLessThanOrEqual(limit)
  expect(used.atLast).toBeGreaterThanOrEqual(95)
  expect((await settledSpend(owner))[budget.id]).toBe(bill.total)
  expect(await checkBudgets({ ...shared.tables, clock: givenClock() }, tenantId)).toEqual([])
}, 600_000)

it(`passes none of several budgets through ${killsUnderBudgets} kills among calls`, async () => {
  const draw = givenSeed('Kills under budgets')
  const { model, start } = await givenHostProcess()
  let host = await start()
  const { owner } = await host.givenTenant()
  const agent = await givenAgent(owner, 'Clerk')
  const limit = parseUsd('0.07') * BigInt(killsUnderBudgets)
  const [ofAgent, ofTenant] = await givenBudgets(owner, [
    forLife({ kind: 'agent', id: agent.id }, formatUsd(limit)),
    forLife({ kind: 'tenant' }, formatUsd(2n * limit)),
    forLife({ kind: 'each_user' }, formatUsd(2n * limit)),
    forLife({ kind: 'each_run' }, '1'),
  ])
  const bill = billedScript(model, 600, async () => {
    await setTimeout(draw(`answer ${bill.calls}`, 200))
    return { text: 'Done.' }
  })
  const sendTurns = (client) =>
    Promise.allSettled([1, 2, 3].map(async () => outcomeOf(await givenThread(client, agent))))

  for (let life = 0; life < killsUnderBudgets; life++) {
    const target = bill.calls + 1
    let isOver = false
    const sending = sendTurns(host.client(owner.apiKey)).finally(() => {
      isOver = true
    })
    await vi.waitUntil(() => isOver || bill.calls >= target, patiently)
    await setTimeout(life === 0 ? 0 : draw(`delay ${life}`, 150))
    await host.kill('SIGKILL')
    await sending
    host = await start()
  }

  const client = host.client(owner.apiKey)
  for (let isSpent = false; !isSpent && bill.total <= limit; ) {
    isSpent = (await sendTurns(client)).every(({ value }) => value === 'budget_exceeded')
  }
  const spent = await settledSpend(client)
  const { totalUsd, rows } = await ok(client.get('/api/costs?groupBy=agent&from=2020-01-01'))
  console.log({ calls: bill.calls, billUsd: formatUsd(bill.total), totalUsd })

  expect(bill.total, "the provider's bill").toBeLessThanOrEqual(spent[ofAgent.id])
  expect(spent[ofAgent.id]).toBeLessThanOrEqual(limit)
  expect([spent[ofAgent.id], spent[ofTenant.id]]).toEqual([parseUsd(totalUsd), parseUsd(totalUsd)])
  expect(Number(rows[0].estimatedUsd), 'calls that a kill cut short').toBeGreaterThan(0)
}, 600_000)
