import { join } from 'node:path'
import { expect, it } from 'vitest'
import { folderBlobs } from '../../../../infra/local/folder-blobs.ts'
import { transact } from '../../../../lib/aws/index.ts'
import { adjustAccount } from '../../../../lib/money/budgets/account-store.ts'
import {
  closeCall,
  closeMonth,
  deleteTag,
  exportStatement,
  getStatement,
  listStatements,
  parseUsd,
  rebuildRollups,
  rollUp,
  saveTag,
  setTimeZone,
} from '../../../../lib/money/index.ts'
import { deleteTeam, renameTeam } from '../../../../lib/tenants/index.ts'
import { aSkillNamed, givenBooks, readCsv, textOfFile } from '../../../support/books.ts'
import { givenDatabase } from '../../../support/database.ts'
import { interceptTable } from '../../../support/intercept-table.ts'

const { tables, folder } = await givenDatabase()
const adapters = { ...tables, blobs: folderBlobs(join(folder, 'blobs')) }

const [march, april] = ['2027-03', '2027-04']
const inApril = '2027-04-02T09:00:00Z'

async function givenMarch() {
  const books = await givenBooks(adapters, '2027-03-10T12:00:00Z')
  const { deps, actor } = books
  return {
    ...books,
    close: (month = march) => closeMonth(deps, actor, month),
    read: (month = march) => getStatement(deps, actor, month),
    list: (cursor?: string) => listStatements(deps, actor, { cursor }),
  }
}

const brief = (lines) =>
  lines.map((line) =>
    [line.name, line.purpose, line.correctedMonth, line.amountUsd].filter(Boolean).join(' | '),
  )

it('freezes a statement for each team, which nothing changes afterwards', async () => {
  const { deps, actor, tenant, team, spend, correct, goTo, close, read } = await givenMarch()
  const [support, legal] = [await team('Support'), await team('Legal')]
  const tag = await saveTag(deps, actor, { name: 'North' })
  const inSupport = { teamId: support.id }
  const call = await spend('1.004', { ...inSupport, skill: aSkillNamed('triage', 1), tag: tag.id })
  await spend('1', { ...inSupport, skill: aSkillNamed('triage', 2), model: 'small' })
  await spend('3.003', inSupport)
  await spend('0.002', { ...inSupport, purpose: 'title' })
  await spend('0.5', { teamId: legal.id })
  await spend('0.25')
  goTo(inApril)
  await spend('100', inSupport)
  const draft = await read()

  const closed = await close()

  expect(draft).toEqual({ ...closed, state: 'ended', draft: true, closedAt: null })
  expect(closed).toMatchObject({ state: 'closed', amountUsd: '5.76', exactUsd: '5.759', calls: 6 })
  expect(brief(closed.teams)).toEqual(['Legal | 0.50', 'Support | 5.01', 'No team | 0.25'])
  const { work, tags, models } = closed.teams[1]
  expect([work, tags, models].map(brief)).toEqual([
    ['triage | 2.01', 'Chat Agent | Chat | 3.00', 'Chat Agent | Titles | 0.00'],
    ['No tag | 4.01', 'North | 1.00'],
    ['main | 4.01', 'small | 1.00'],
  ])

  await correct(call, { costUsd: '0.5' })
  await renameTeam(deps, actor, support.id, { name: 'Care' })
  await deleteTeam(deps, actor, legal.id)
  await deleteTag(deps, actor, tag.id)
  await setTimeZone(deps, actor, { timeZone: 'Pacific/Honolulu' })
  await rebuildRollups(deps, tenant.id, { from: '2027-03-10', to: '2027-03-10' })
  expect(await read()).toEqual(closed)
  expect(await close()).toEqual(closed)
})

it('shows a later correction in its own month, naming the month that it corrects', async () => {
  const { deps, actor, team, spend, correct, goTo, close } = await givenMarch()
  const sales = await team('Sales')
  const triage = { skill: aSkillNamed('triage') }
  const [dear, misplaced] = [await spend('5', triage), await spend('2')]
  goTo(inApril)
  await close()
  await spend('1', triage)
  await correct(dear, { costUsd: '1.5' })
  await correct(misplaced, { teamId: sales.id })
  goTo('2027-05-01T09:00:00Z')

  const statement = await close(april)

  expect(statement).toMatchObject({ amountUsd: '-2.50', calls: 1 })
  expect(statement.teams.map(({ work }) => brief(work))).toEqual([
    ['Chat Agent | Chat | 2027-03 | 2.00'],
    ['triage | 1.00', 'triage | 2027-03 | -3.50', 'Chat Agent | Chat | 2027-03 | -2.00'],
  ])
  const file = await exportStatement(deps, actor, april, { by: 'work', decimal: 'comma' })
  expect(readCsv(await textOfFile(file), ';')).toMatchObject([
    { status: 'closed', team: 'Sales', kind: 'agent', corrects_month: march, amount_usd: '2,00' },
    { team: 'No team', kind: 'skill', name: 'triage', corrects_month: '', amount_usd: '1,00' },
    { amount_usd: '-3,50' },
    { amount_usd: '-2,00' },
  ])
})

it("closes a month only once it has ended in the tenant's zone", async () => {
  const { deps, actor, spend, goTo, close, read } = await givenMarch()
  await setTimeZone(deps, actor, { timeZone: 'America/Los_Angeles' })
  goTo('2027-04-01T06:50:00Z')
  await spend('1')

  await expect(close()).rejects.toMatchObject({ code: 'month_not_ended' })
  expect(await read()).toMatchObject({ state: 'running', draft: true, amountUsd: '1.00' })

  goTo('2027-04-01T07:10:00Z')
  expect(await close()).toMatchObject({ amountUsd: '1.00', timeZone: 'America/Los_Angeles' })
})

it("waits for the month's calls that are under way, and for no later one", async () => {
  const { deps, open, goTo, close } = await givenMarch()
  goTo('2027-03-31T23:58:00Z')
  const late = await open(parseUsd('2'))
  goTo('2027-04-01T00:05:00Z')
  await open(parseUsd('7'))

  await expect(close()).rejects.toMatchObject({ code: 'month_unsettled' })

  await closeCall(deps, late, { amount: parseUsd('1'), estimated: false })
  expect(await close()).toMatchObject({ amountUsd: '1.00' })
})

it('gives a call that began just before midnight the time to place its hold', async () => {
  const { deps, open, goTo, close } = await givenMarch()
  goTo('2027-04-01T00:00:01Z')
  deps.clock.sleep = async () => {
    goTo('2027-03-31T23:59:50Z')
    await open(1n)
    goTo('2027-04-01T00:00:06Z')
  }

  await expect(close()).rejects.toMatchObject({ code: 'month_unsettled' })
})

it('counts a row that the stream has missed for weeks', async () => {
  const { deps, open, spend, goTo, close, read } = await givenMarch()
  await spend('1')
  await closeCall(deps, await open(parseUsd('2')), { amount: parseUsd('2'), estimated: true })
  goTo(inApril)
  expect(await read()).toMatchObject({ amountUsd: '1.00' })

  expect(await close()).toMatchObject({ amountUsd: '3.00', teams: [{ estimatedUsd: '2' }] })
})

it("goes by the ledger where the budget's count is wrong, and refuses wrong rollups", async () => {
  const { deps, tenant, spend, goTo, close } = await givenMarch()
  await spend('1')
  const account = { budgetId: 'tenant', period: march }
  await transact(adjustAccount(deps.table, tenant.id, account, { spent: 5n, committed: 5n }))
  goTo(inApril)
  const row = await spend('1')
  await rollUp(deps.table, { ...row, callId: `${row.callId}x` })
  goTo('2027-05-02T09:00:00Z')

  await expect(close(april)).rejects.toThrow('do not match its ledger')
  expect(await close(march)).toMatchObject({ amountUsd: '1.00' })
})

it("reads none of the month's ledger rows", async () => {
  const { spend, goTo, close } = await givenMarch()
  await spend('1')
  goTo(inApril)
  const read = []
  interceptTable(tables, async (_, send) => {
    const reply = await send()
    read.push(...(reply.Items ?? []))
    return reply
  })

  await close()

  expect(read.length).toBeGreaterThan(0)
  expect(read.filter(({ state }) => state === 'booked')).toEqual([])
})

it('closes once when several try at once, and gives all the same statement', async () => {
  const { spend, goTo, close, read } = await givenMarch()
  await spend('1')
  goTo(inApril)
  let announced = 0
  interceptTable(tables, async ({ input }, send) => {
    const reply = await send()
    if (input.TransactItems?.some(({ Put }) => Put?.Item.type === 'month.closed')) announced++
    return reply
  })

  const statements = await Promise.all([close(), close(), close(), close()])

  expect(statements).toEqual(Array(4).fill(await read()))
  expect(announced).toBe(1)
})

it('keeps a draft whole when a call is counted while it is read', async () => {
  const { spend, read } = await givenMarch()
  await spend('1')
  let dayReads = 0
  const restore = interceptTable(tables, async (_, send) => {
    const reply = await send()
    if (reply.Items?.some(({ revision, calls }) => revision && calls) && ++dayReads === 2) {
      restore()
      await spend('2')
    }
    return reply
  })

  const [team] = (await read()).teams

  expect(team.amountUsd).toBe('1.00')
  expect(brief(team.tags)).toEqual(['No tag | 3.00', 'Still being counted | -2.00'])
})

it('lists every month since the tenant began, a year to a page', async () => {
  const { spend, goTo, close, list } = await givenMarch()
  await spend('1.005')
  goTo('2028-04-10T12:00:00Z')
  await spend('2')
  expect(await close(april)).toMatchObject({ amountUsd: '0.00', teams: [] })

  const first = await list()
  const second = await list(first.next)

  expect(first.items).toHaveLength(12)
  expect(first.items[0]).toMatchObject({ month: '2028-04', state: 'running', amountUsd: '2.00' })
  expect(second).toMatchObject({
    items: [
      { month: april, state: 'closed' },
      { month: march, state: 'ended', amountUsd: '1.01', calls: 1 },
    ],
    next: null,
  })
})

it.each([
  ['2027-13', 'invalid_input'],
  ['March', 'invalid_input'],
  ['2027-02', 'not_found'],
  ['2027-04', 'not_found'],
])('answers the month %s with %s', async (month, code) => {
  const { close, read } = await givenMarch()

  await expect(read(month)).rejects.toMatchObject({ code })
  await expect(close(month)).rejects.toMatchObject({ code })
})

it("keeps one tenant's statements from another, and from its own builders", async () => {
  const [ours, theirs] = [await givenMarch(), await givenMarch()]
  await ours.spend('1')
  for (const { goTo } of [ours, theirs]) goTo(inApril)

  expect(await theirs.close()).toMatchObject({ amountUsd: '0.00' })
  expect(await ours.read()).toMatchObject({ state: 'ended', amountUsd: '1.00' })
  expect((await ours.list()).items[1].state).toBe('ended')
  for (const verb of [closeMonth, getStatement, exportStatement, listStatements]) {
    const builder = { ...ours.actor, role: 'builder' }
    await expect(verb(ours.deps, builder, march, {})).rejects.toMatchObject({ code: 'forbidden' })
  }
})
