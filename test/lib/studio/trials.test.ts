import { describe, expect, it } from 'vitest'
import { limits } from '../../../lib/kernel/index.ts'
import { checkSkillStats } from '../../../lib/money/index.ts'
import { givenDocument } from '../../support/documents.ts'
import { aSkill, ended, givenAgent, givenGate, ok } from '../../support/journeys.ts'
import { problem } from '../../support/people.ts'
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

  it("shows a member neither an agent's instructions nor a skill that is switched off", async () => {
    const tenant = await stack.givenTenant()
    const member = await tenant.as('member')
    stack.model.script()
    const skillId = 'skl_summarise_executive'
    const agent = await givenAgent(tenant.owner, 'Briefer')
    await ok(tenant.owner.put(`/api/agents/${agent.id}/pins/${skillId}`, {}))
    const assignment = { scope: 'tenant', disabledSkills: ['summarise.executive'] }
    await ok(tenant.owner.post(`/api/agents/${agent.id}/deploy`, assignment))
    const [guidance] = (await ok(member.get('/api/skill-library?kind=guidance'))).items
    const attempt = (request) => member.post('/api/skills/try', { agentId: agent.id, ...request })

    const preview = await ok(attempt({ skillId: guidance.id, input: { message: 'Hi' } }))

    expect(stack.model.requests.at(-1).system).toContain(`## Skill: ${guidance.displayName}`)
    expect(preview).toMatchObject({ output: 'You said: Hi', system: '' })
    const refusal = await attempt({ skillId, input: { document: 'Text' } })
    expect(refusal).toMatchObject(problem(403, 'forbidden'))

    const onChatAgent = () => attempt({ agentId: undefined, skillId, input: { document: 'Text' } })
    await ok(onChatAgent())
    const { items } = await ok(member.get('/api/agents'))
    const home = items.find(({ slug }) => slug === 'summarisation')
    await ok(tenant.owner.put(`/api/agents/${home.id}/assignments`, { assignments: [assignment] }))
    expect(await onChatAgent()).toMatchObject(problem(403, 'forbidden'))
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

const aCase = (text: string, expected = text) => ({
  name: `About ${text}`,
  input: { text },
  assertions: [{ type: 'contains', text: expected }],
})

async function givenSkill(client, cases, fields = {}) {
  const { id } = await ok(client.post('/api/skills', aSkill(fields)))
  const path = `/api/skills/${id}`
  for (const example of cases) await ok(client.post(`${path}/cases`, example))
  return { id, path }
}

async function compare(client, { path }, sides, more = {}) {
  const { id, runId } = await ok(client.post(`${path}/comparisons`, { sides, ...more }))
  await ended(client, runId)
  return ok(client.get(`${path}/comparisons/${id}`))
}

const statusesOf = ({ cases }) => cases.map(({ results }) => results.map(({ status }) => status))
const twoModels = [{ version: 1 }, { version: 1, model: 'cheap' }]

describe('a case', () => {
  it('is saved from a private run, and runs for another builder once the file is gone', async () => {
    const tenant = await stack.givenTenant()
    const [author, colleague] = [await tenant.as('builder'), await tenant.as('builder')]
    stack.model.script()
    const skill = await givenSkill(author, [], { parameters: [{ name: 'text', type: 'document' }] })
    const file = await givenDocument(author, 'notes.txt', 'Sales rose to 4,200 units.')
    const input = { text: { documentId: file.id } }
    const { runId } = await ok(author.post('/api/skills/try', { skillId: skill.id, input }))

    const { assertions } = await ok(author.get(`/api/runs/${runId}/case`))
    const example = { name: 'Sales', runId, assertions }
    expect((await colleague.post(`${skill.path}/cases`, example)).status).toBe(404)
    await ok(author.post(`${skill.path}/cases`, example))
    await ok(author.delete(`/api/documents/${file.id}`))

    expect(assertions).toContainEqual({ type: 'contains', text: '4,200' })
    expect(statusesOf(await compare(colleague, skill, twoModels))).toEqual([['passed', 'passed']])
  })

  it('is read-only where it ships, and is changed and deleted in a copy', async () => {
    const tenant = await stack.givenTenant()
    const member = await tenant.as('member')
    const shipped = '/api/skills/skl_summarise_executive'
    const { items } = await ok(member.get(`${shipped}/cases`))
    await ok(
      tenant.owner.post(`${shipped}/cases`, { name: 'Ours', input: { document: 'Private' } }),
    )
    const refusal = await tenant.owner.delete(`${shipped}/cases/${items[0].id}`)
    expect(refusal).toMatchObject(problem(403, 'forbidden'))

    const copy = `/api/skills/${(await ok(member.post(`${shipped}/copy`, {}))).id}/cases`
    const copied = (await ok(member.get(copy))).items
    expect(copied.map(({ name }) => name)).toEqual(items.map(({ name }) => name))

    const path = `${copy}/${copied[0].id}`
    await ok(member.patch(path, { name: 'Mine', revision: 1 }))
    const stale = await member.patch(path, { name: 'Late', revision: 1 })
    expect(stale).toMatchObject(problem(409, 'stale_revision'))
    expect((await member.patch(path, { input: { colour: 'red' } })).status).toBe(400)
    expect(await ok(member.get(path))).toMatchObject({
      name: 'Mine',
      assertions: items[0].assertions,
    })
    await ok(member.delete(path))
    expect((await member.get(path)).status).toBe(404)
  })

  it('is refused past the limits', async () => {
    const { owner } = await stack.givenTenant()
    const { path } = await givenSkill(owner, [])
    const add = (text: string) => owner.post(`${path}/cases`, { name: 'One', input: { text } })
    expect(await add('x'.repeat(limits.caseBytes))).toMatchObject(problem(413, 'too_large'))

    const replies = await Promise.all(
      Array.from({ length: limits.casesPerSkill + 2 }, () => add('x')),
    )

    expect(replies.filter(({ status }) => status === 413)).toHaveLength(2)
    expect((await ok(owner.get(`${path}/cases`))).items).toHaveLength(limits.casesPerSkill)
  })
})

describe('a comparison', () => {
  it('names the cheaper side only if it passes, and books its calls as evaluations', async () => {
    const { owner } = await stack.givenTenant()
    const skill = await givenSkill(owner, [aCase('ants'), aCase('bees')])
    stack.model.script()
    const both = await compare(owner, skill, twoModels)

    stack.model.script(({ lastText, body }) => ({
      text: body.model === 'cheap' ? lastText.replace('bees', 'wasps') : lastText,
    }))
    const one = await compare(owner, skill, twoModels)

    expect([both.cheapestPassing, one.cheapestPassing]).toEqual([1, 0])
    expect(both.sides[0].costPerCallUsd / both.sides[1].costPerCallUsd).toBeCloseTo(10)
    expect(one.cases[1].results[1]).toMatchObject({
      status: 'failed',
      output: { text: 'Check wasps' },
    })
    const { rows } = await ok(owner.get('/api/costs?groupBy=purpose'))
    expect(rows.map(({ key }) => key)).toEqual(['evaluation'])
    expect(Number(rows[0].costUsd)).toBeCloseTo(Number(both.costUsd) + Number(one.costUsd), 9)
    const kept = (await ok(owner.get(`${skill.path}/comparisons`))).items
    expect(kept.map(({ id }) => id)).toEqual([one.id, both.id])
  })

  it('fails a case that a version cannot take, without asking a model', async () => {
    const { owner } = await stack.givenTenant()
    const skill = await givenSkill(owner, [aCase('ants')])
    const parameters = [{ name: 'topic', type: 'string', required: true }]
    await ok(owner.post(`${skill.path}/versions`, aSkill({ template: '{{topic}}', parameters })))
    stack.model.script()

    const { cases, sides } = await compare(owner, skill, [{ version: 1 }, { version: 2 }])

    expect(cases[0].results).toMatchObject([
      { status: 'passed' },
      { status: 'failed', fault: expect.stringContaining('topic'), ignored: ['text'] },
    ])
    expect(sides[1].costPerCallUsd).toBeNull()
  })

  it('stops at its cap, and goes on from there under a higher one', async () => {
    const { owner } = await stack.givenTenant()
    const skill = await givenSkill(owner, [aCase('ants')])
    stack.model.script()

    const capped = await compare(owner, skill, twoModels, { maxCostUsd: '0.0005' })
    expect(capped).toMatchObject({ error: { code: 'budget_exceeded' }, cheapestPassing: null })
    expect(statusesOf(capped)).toEqual([['skipped', 'passed']])
    const sent = stack.model.requests.length

    await ok(owner.post(`/api/runs/${capped.runId}/retry`, { maxCostUsd: '1' }))
    await ended(owner, capped.runId)

    const resumed = await ok(owner.get(`${skill.path}/comparisons/${capped.id}`))
    expect(statusesOf(resumed)).toEqual([['passed', 'passed']])
    expect(stack.model.requests).toHaveLength(sent + 1)
  })

  it('starts once for a key, shows progress, and keeps what had run when it is cancelled', async () => {
    const { owner } = await stack.givenTenant()
    const { path } = await givenSkill(owner, [aCase('ants')])
    const gate = givenGate()
    stack.model.script(({ body }) =>
      body.model === 'cheap' ? { chunks: gate.between('Slow ', 'ants') } : { text: 'Ants' },
    )
    const start = () =>
      ok(owner.post(`${path}/comparisons`, { sides: twoModels }, { 'Idempotency-Key': 'once' }))
    const { id, runId } = await start()
    const statuses = async () => statusesOf(await ok(owner.get(`${path}/comparisons/${id}`)))

    expect(await start()).toEqual({ id, runId })
    await expect.poll(statuses).toEqual([['passed', 'pending']])
    await ok(owner.post(`/api/runs/${runId}/cancel`))

    await expect.poll(statuses).toEqual([['passed', 'skipped']])
    gate.open()
  })
})
