import { expect, it } from 'vitest'
import { readCsv } from '../../support/books.ts'
import { givenClock } from '../../support/clock.ts'
import { aSkill, givenAgent, givenThread, ok } from '../../support/journeys.ts'
import { clientWith, problem, sessionFrom } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const clock = givenClock(Date.parse('2027-03-10T12:00:00Z'))
const stack = await givenStack({ clock, offering: { price: { input: '1', output: '10' } } })
stack.model.script(() => ({ text: 'A private answer.', usage: { input: 300, output: 2000 } }))

const tenant = await stack.givenTenant()
const { owner } = tenant
const agent = await givenAgent(owner, 'Checker', { skills: [aSkill()] })
const input = { text: 'A private question' }
await ok(owner.post(`/api/agents/${agent.id}/skills/check.text/invoke`, { input }))
await (await givenThread(owner)).say(input.text)

it('downloads real calls with their skill, and nothing that was said', async () => {
  const { headers, body } = await owner.get('/api/costs/export?format=csv')
  const focus = await ok(owner.get('/api/costs/export?format=focus'))

  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': `attachment; filename="${tenant.slug}-costs-2027-03-01-to-2027-03-10.csv"`,
    'cache-control': 'no-store',
  })
  expect(readCsv(body)).toMatchObject([
    { skill: 'check.text', agent: 'Checker', output_tokens: '2000', cost_usd: '0.0203' },
    { skill: '', purpose: 'chat' },
  ])
  expect(readCsv(focus).slice(0, 2)).toMatchObject([
    { x_Skill: 'check.text', BilledCost: '0.0003' },
    { x_Skill: 'check.text', BilledCost: '0.02' },
  ])
  expect(body + focus).not.toContain('private')
})

it("gives the operator the month's billing", async () => {
  const billing = await ok(stack.operator.get('/api/operator/billing?month=2027-03'))

  expect(readCsv(billing)).toMatchObject([
    { tenant_slug: tenant.slug, calls: '2', billed_usd: '0.0406', billed_cents: '4' },
  ])
  expect(await stack.operator.get('/api/operator/billing?month=March')).toMatchObject(
    problem(400, 'invalid_input'),
  )
})

it("lets a link choose among the browser's sessions, for reading only", async () => {
  const other = await stack.givenTenant()
  const sessions = await Promise.all([tenant, other].map((t) => sessionFrom(stack, t.signInUrl)))
  const browser = clientWith(stack, { Cookie: sessions.map(({ cookie }) => cookie).join('; ') })
  const linesFor = async ({ slug }) =>
    readCsv(await ok(browser.get(`/api/costs/export?session=${slug}`)))

  expect(await linesFor(tenant)).toHaveLength(2)
  expect(await linesFor(other)).toEqual([])
  for (const reply of [
    await browser.get('/api/costs/export'),
    await browser.get('/api/costs/export?session=not-signed-in'),
    await browser.post(`/api/statements/2027-03/close?session=${tenant.slug}`),
  ]) {
    expect(reply).toMatchObject(problem(401, 'unauthenticated'))
  }
})

it.each([
  'format=xlsx',
  'format=focus&decimal=comma',
  'from=soon',
  'from=2027-03-02&to=2027-03-01',
])('refuses an export with %s before it sends any of it', async (query) => {
  expect(await owner.get(`/api/costs/export?${query}`)).toMatchObject(problem(400, 'invalid_input'))
})

it('gives all of the ledger for the widest days, and a header for days that it never had', async () => {
  const linesOf = async (days: string) => readCsv(await ok(owner.get(`/api/costs/export?${days}`)))

  expect(await linesOf('from=1000-01-01&to=2999-12-31')).toHaveLength(2)
  expect(await linesOf('from=1000-01-01&to=1000-01-02')).toEqual([])
  expect(await linesOf('from=2999-12-31')).toEqual([])
})

it('describes a file in the OpenAPI document', async () => {
  const { paths } = await ok(owner.get('/api/openapi.json'))
  const { responses, parameters } = paths['/api/costs/export'].get

  expect(responses[200].content).toHaveProperty(['text/csv'])
  expect(parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(['format', 'team']))
})
