import { expect, it } from 'vitest'
import { parseUsd } from '../../../lib/money/index.ts'
import { aSkill, givenAgent, givenThread, nameIn, ok } from '../../support/journeys.ts'
import { startRun, waitingFor } from '../../support/runs.ts'
import { givenStack } from '../../support/stack.ts'

const { model, givenTenant } = await givenStack({
  offering: { maxOutputTokens: 5000, price: { input: '0', output: '10' } },
})

it('splits one conversation between two skills and no skill', async () => {
  const { owner, as } = await givenTenant()
  const skills = ['a', 'b'].map((name) => aSkill({ name, template: `${name} {{text}}` }))
  const agent = await givenAgent(owner, 'Checker', { skills })
  const member = await as('member')
  const thread = await givenThread(member, agent)
  model.script((request) => ({
    text: 'Done.',
    usage: { output: nameIn(request) ? 5000 : { a: 2000, b: 3000 }[request.lastText[0]] },
  }))

  for (const { name } of skills) {
    await member.events(thread.path, { skill: { agentId: agent.id, name, input: { text: 'x' } } })
  }
  await thread.say('Thanks')

  const finance = await as('finance')
  expect(await ok(finance.get('/api/costs?groupBy=skill'))).toMatchObject({
    totalUsd: '0.1',
    rows: [
      { key: null, costUsd: '0.05' },
      { key: 'b', costUsd: '0.03' },
      { key: 'a', costUsd: '0.02' },
    ],
  })
  expect((await ok(finance.get('/api/costs?groupBy=user'))).rows).toMatchObject([
    { key: member.id, label: 'Key of a member', costUsd: '0.1' },
  ])

  await ok(member.delete(`/api/threads/${thread.id}`))
  await ok(owner.delete(`/api/agents/${agent.id}/skills/a`))
  await ok(owner.post(`/api/agents/${agent.id}/deploy`, { scope: 'tenant' }))
  expect(await ok(finance.get('/api/costs/skills'))).toMatchObject({
    ...{ totalUsd: '0.1', noSkillUsd: '0.05' },
    skills: [
      { name: 'b', costUsd: '0.03', calls: 1, succeeded: 1, removed: false },
      { name: 'a', costUsd: '0.02', calls: 1, succeeded: 1, removed: true },
    ],
  })
})

it('keeps twenty turns at once inside the limit, then lets no path reach the model', async () => {
  const { owner } = await givenTenant()
  const agent = await givenAgent(owner, 'Checker', { skills: [aSkill()] })
  const budget = await ok(owner.put('/api/budgets/tenant', { limitUsd: '0.17', period: 'month' }))
  expect(budget).toMatchObject({ limitUsd: '0.17', spentUsd: '0', heldUsd: '0' })
  model.script(({ maxTokens }) => ({ text: 'Long.', usage: { output: maxTokens } }))
  const callsBefore = model.requests.length

  await Promise.all(Array.from({ length: 20 }, async () => (await givenThread(owner)).say('Hi')))

  const caps = model.requests.slice(callsBefore).map(({ maxTokens }) => maxTokens)
  expect(caps.toSorted()).toEqual([2000, 5000, 5000, 5000])
  const { spentUsd, heldUsd } = await ok(owner.get('/api/budgets/tenant'))
  expect([parseUsd(spentUsd), heldUsd]).toEqual([parseUsd('0.17'), '0'])

  const turn = await (await givenThread(owner)).say('Hi')
  const skill = await owner.post(`/api/agents/${agent.id}/skills/check.text/invoke`, {
    input: { text: 'x' },
  })
  await waitingFor(owner, await startRun(owner, agent), 'budget')
  expect([turn.at(-1).code, skill.body.code]).toEqual(['budget_exceeded', 'budget_exceeded'])
  expect([skill.status, model.requests.length - callsBefore]).toEqual([402, 4])
})

it.each([
  ['a number', { limitUsd: 5 }],
  ['a negative amount', { limitUsd: '-5' }],
  ['an exponent', { limitUsd: '1e3' }],
  ['another period', { limitUsd: '5', period: 'year' }],
])('refuses %s as a budget', async (_, body) => {
  const { owner } = await givenTenant()
  expect((await owner.put('/api/budgets/tenant', body)).body.code).toBe('invalid_input')
})

it.each([
  'groupBy=colour',
  'from=yesterday',
  'from=0000-01-01T00:00:00%2B23:00',
  'from=2027-02-30',
  'from=2027-02-02&to=2027-02-01',
])('refuses a report with %s', async (query) => {
  const { owner } = await givenTenant()
  expect((await owner.get(`/api/costs?${query}`)).body.code).toBe('invalid_input')
})
