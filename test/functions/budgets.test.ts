import { expect, it } from 'vitest'
import { givenClock } from '../support/clock.ts'
import { aSkill, givenAgent, ok } from '../support/journeys.ts'
import { givenStack } from '../support/stack.ts'

const clock = givenClock(Date.parse('2027-03-10T12:00:00Z'), { haste: 10 })
const { givenTenant } = await givenStack({ clock })

const tenant = await givenTenant()
const { owner } = tenant
const [finance, member] = await Promise.all([tenant.as('finance'), tenant.as('member')])
const agent = await givenAgent(owner, 'Clerk', { skills: [aSkill()] })
const team = await ok(owner.post('/api/teams', { name: 'Support' }))
const invoke = () =>
  member.post(`/api/agents/${agent.id}/skills/check.text/invoke`, { input: { text: 'Hi' } })

it('lets finance choose any owner by name, and says which budget refused a call', async () => {
  const { costUsd, runId } = await ok(invoke())
  const choose = async (kind: string, name: string) => {
    const { items } = await ok(finance.get(`/api/budget-owners?kind=${kind}`))
    return { kind, id: items.find((item) => item.name === name).id }
  }
  const scopes = [
    await choose('team', 'Support'),
    await choose('key', 'Key of a member'),
    await choose('agent', 'Clerk'),
    { kind: 'run', id: runId },
  ]
  for (const scope of scopes) await ok(finance.post('/api/budgets', { scope, limitUsd: '5' }))
  const ofSkill = { scope: await choose('skill', 'check.text'), period: 'week', limitUsd: costUsd }
  const { id } = await ok(finance.post('/api/budgets', ofSkill))
  clock.skip(5000)

  expect(await invoke()).toMatchObject({
    status: 402,
    body: {
      detail: expect.stringContaining('The weekly budget of the skill check.text'),
      budget: { id, scope: 'skill', limitUsd: costUsd, resetsAt: '2027-03-15T00:00:00.000Z' },
    },
  })
  await ok(owner.patch(`/api/agents/${agent.id}`, { name: 'Checker' }))
  await ok(owner.post(`/api/agents/${agent.id}/deploy`, { scope: 'tenant' }))
  await expect
    .poll(async () =>
      (await ok(finance.get('/api/budgets'))).items.map(({ name, spentUsd }) => [name, spentUsd]),
    )
    .toEqual([
      ['Whole organisation', costUsd],
      ['Support', '0'],
      ['Key of a member', costUsd],
      ['Checker', costUsd],
      ['Clerk', costUsd],
      ['check.text', costUsd],
    ])

  await ok(finance.patch(`/api/budgets/${id}`, { limitUsd: '1', revision: 1 }))
  expect((await finance.patch(`/api/budgets/${id}`, { hard: false, revision: 1 })).body.code).toBe(
    'stale_revision',
  )
  expect((await finance.post('/api/budgets', ofSkill)).body.code).toBe('already_exists')
  expect((await invoke()).status).toBe(200)
})

it.each([
  [{ scope: { kind: 'team' } }, 'scope.id'],
  [{ scope: { kind: 'team', id: 'team_gone' } }, 'scope.id'],
  [{ scope: { kind: 'user', id: member.id } }, 'scope.id'],
  [{ scope: { kind: 'skill', id: 'unknown' } }, 'scope.id'],
  [{ scope: { kind: 'tenant', id: team.id } }, 'scope.id'],
  [{ scope: { kind: 'each_run' }, period: 'day' }, 'period'],
  [{ askIds: [member.id] }, 'askIds'],
  [{ alertPercents: [0] }, 'alertPercents.0'],
  [{ limitUsd: '-1' }, 'limitUsd'],
])('refuses a budget with %j, and names the field', async (fields, field) => {
  const budget = { scope: { kind: 'each_user' }, limitUsd: '1', ...fields }
  expect((await finance.post('/api/budgets', budget)).body).toMatchObject({
    status: 400,
    errors: [{ field }],
  })
})

it("takes no owner from another tenant, and shows a member the tenant's limit but not its spend", async () => {
  const other = await givenTenant()
  for (const scope of [
    { kind: 'team', id: team.id },
    { kind: 'agent', id: agent.id },
  ]) {
    expect((await other.owner.post('/api/budgets', { scope, limitUsd: '1' })).status).toBe(400)
  }

  await ok(other.owner.post('/api/budgets', { scope: { kind: 'tenant' }, limitUsd: '7' }))

  expect((await ok((await other.as('member')).get('/api/me/budgets'))).items).toMatchObject([
    { id: 'tenant', limitUsd: '7', spentUsd: null, isSpent: false },
  ])
  await ok(other.owner.delete('/api/budgets/tenant'))
  expect(await ok(other.owner.get('/api/budgets/tenant'))).toMatchObject({ limitUsd: null })
})

it('moves the day forward with the time zone, but never back', async () => {
  const { owner } = await givenTenant()
  const moveTo = async (timeZone: string) => (await owner.put('/api/time-zone', { timeZone })).body

  expect(await moveTo('Pacific/Kiritimati')).toMatchObject({ today: '2027-03-11' })
  expect(await moveTo('Pacific/Honolulu')).toMatchObject({ today: '2027-03-11', revision: 2 })
  expect(await moveTo('+02:00')).toMatchObject({ code: 'invalid_input' })
})
