import { describe, expect, it } from 'vitest'
import { checkSkillStats } from '../../../lib/money/index.ts'
import { aSkill, givenAgent, ok } from '../../support/journeys.ts'
import { givenStack } from '../../support/stack.ts'

const cheapPrice = { input: '0.3', output: '1.5' }
const stack = await givenStack({
  offering: (main) => [main, { ...main, id: 'cheap', model: 'cheap', price: cheapPrice }],
})

describe('a trial', () => {
  it("runs a member's unsaved operation, and shows what was refused and what that cost", async () => {
    const tenant = await stack.givenTenant()
    const member = await tenant.as('member')
    stack.model.script(() => ({ text: 'Perhaps.' }))
    const skill = aSkill({ output: { type: 'boolean' } })

    const trial = await ok(member.post('/api/skills/try', { skill, input: { text: '$& this' } }))

    expect(trial).toMatchObject({
      ...{ prompt: 'Check $& this', rawOutput: 'Perhaps.', output: null },
      ...{ repairs: 2, error: { code: 'invalid_output' } },
    })
    const { rows } = await ok(tenant.owner.get('/api/costs?groupBy=purpose'))
    expect(rows).toMatchObject([{ key: 'preview', costUsd: trial.costUsd }])
    expect((await ok(tenant.owner.get('/api/costs/skills'))).skills).toEqual([])
  })

  it("is in its skill's cost, but not among its calls", async () => {
    const { owner, id: tenantId } = await stack.givenTenant()
    stack.model.script()
    const agent = await givenAgent(owner, 'Checker', { skills: [aSkill()] })
    const invoke = `/api/agents/${agent.id}/skills/check.text/invoke`
    const live = await ok(owner.post(invoke, { input: { text: 'it' } }))

    const request = { skillId: agent.skills[0].id, input: { text: 'it '.repeat(200) } }
    const trial = await ok(owner.post('/api/skills/try', { ...request, model: 'cheap' }))

    expect(stack.model.requests.at(-1).body.model).toBe('cheap')
    const [figures] = (await ok(owner.get('/api/costs/skills'))).skills
    expect(figures).toMatchObject({ calls: 1, meanUsd: live.costUsd, trialUsd: trial.costUsd })
    expect(Number(figures.costUsd)).toBeCloseTo(Number(live.costUsd) + Number(trial.costUsd), 9)
    expect(await checkSkillStats(stack.deps, tenantId)).toEqual([])
  })

  it('spends nothing on bad input, a repeat, a private skill or a spent budget', async () => {
    const tenant = await stack.givenTenant()
    const { owner } = tenant
    const member = await tenant.as('member')
    const own = await ok(member.post('/api/skills', aSkill()))
    const request = { skillId: own.id, input: { text: 'it' } }
    const attempt = (client, changes = {}, headers = {}) =>
      client.post('/api/skills/try', { ...request, ...changes }, headers)
    const first = await ok(attempt(member, {}, { 'Idempotency-Key': 'one' }))
    const sent = stack.model.requests.length

    expect(await ok(attempt(member, {}, { 'Idempotency-Key': 'one' }))).toEqual(first)
    expect((await attempt(owner)).status).toBe(404)
    expect((await attempt(member, { input: {} })).status).toBe(400)
    expect((await attempt(member, { model: 'other' })).status).toBe(400)
    await ok(owner.put('/api/budgets/tenant', { limitUsd: '0' }))
    expect((await attempt(member)).body.code).toBe('budget_exceeded')
    expect(stack.model.requests).toHaveLength(sent)
  })
})
