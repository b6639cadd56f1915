import { beforeEach, describe, expect, it } from 'vitest'
import { pngOf } from '../../../support/document-files.ts'
import { givenDocument } from '../../../support/documents.ts'
import { givenFlow, json } from '../../../support/flows.ts'
import {
  aSkill,
  ended,
  eventually,
  givenAgent,
  givenThread,
  nameIn,
  ok,
  resultsIn,
} from '../../../support/journeys.ts'
import { givenStack } from '../../../support/stack.ts'
import { textOf } from '../../../support/stack-client.ts'

const { model, givenTenant, operator } = await givenStack({
  protocol: 'bedrock',
  contextTokens: 4000,
  offering: (main) => [main, { ...main, id: 'blind', model: 'meta.llama3-70b-instruct-v1:0' }],
})
let firstRequest = 0
beforeEach(() => {
  model.script()
  firstRequest = model.requests.length
})
const requests = () => model.requests.slice(firstRequest)

const document = { name: 'document', type: 'document', required: true }
const reader = (fields = {}) =>
  aSkill({ template: 'Read {{document}}', parameters: [document], ...fields })
const factsList = { type: 'list', schema: { type: 'string' } }

async function givenSkill(fields = {}, agentFields = {}) {
  const tenant = await givenTenant()
  const agent = await givenAgent(tenant.owner, 'Reader', {
    skills: [reader(fields)],
    ...agentFields,
  })
  const path = `/api/agents/${agent.id}/skills/check.text/invoke`
  return { ...tenant, agent, path, invoke: (input) => tenant.owner.post(path, { input }) }
}

/** Paragraphs of 1 KB, each with a fact. */
const factsOf = (count: number) => Array.from({ length: count }, (_, index) => `FACT-${index}`)
const reportOf = (count: number) =>
  ['Report', ...factsOf(count).map((fact) => `${fact} ${'word '.repeat(200)}`)].join('\n\n')
const factsIn = (text: string) => text.match(/FACT-\d+/g) ?? []
const isMerge = ({ messages }) => messages[0].text.startsWith('<task>')

async function shippedAgent(client, slug: string) {
  const { items } = await ok(client.get('/api/agents'))
  return items.find((agent) => agent.slug === slug)
}

describe('a document argument', () => {
  it('is a string, a text or an upload, which is waited for', async () => {
    const { owner, invoke } = await givenSkill()
    const { id } = await ok(owner.upload('/api/documents', 'a.txt', 'pay $& now'))

    for (const given of [{ documentId: id }, { text: 'pay $& now' }, 'pay $& now']) {
      expect((await ok(invoke({ document: given }))).output).toBe('You said: Read pay $& now')
    }
  })

  it("is refused before any call if it is another's, unreadable, or its agent reads none", async () => {
    const { owner, invoke, path, as } = await givenSkill()
    const closed = await givenAgent(owner, 'Closed', { skills: [reader()], readsDocuments: false })
    const closedPath = `/api/agents/${closed.id}/skills/check.text/invoke`
    const { id } = await givenDocument(owner, 'a.txt', 'Private.')
    const broken = await ok(owner.upload('/api/documents', 'b.pdf', '%PDF-1.7 and no more'))
    const input = { document: { documentId: id } }

    expect((await (await as('member')).post(path, { input })).status).toBe(404)
    expect((await invoke({ document: { documentId: broken.id } })).body.code).toBe(
      'unreadable_document',
    )
    expect((await owner.post(closedPath, { input })).body.detail).toContain(
      'does not read documents',
    )
    expect(requests()).toEqual([])
    await ok(owner.post(closedPath, { input: { document: 'Pasted.' } }))
  })

  it('may be an image, for a model that sees', async () => {
    const { owner, invoke } = await givenSkill()
    const blind = await givenAgent(owner, 'Blind', { skills: [reader({ model: 'blind' })] })
    const png = pngOf(10, 10)
    const input = { document: { documentId: (await givenDocument(owner, 'a.png', png)).id } }

    await ok(invoke(input))
    const refusal = await owner.post(`/api/agents/${blind.id}/skills/check.text/invoke`, { input })

    expect(refusal.body.detail).toContain('the model blind does not see images')
    expect(requests()).toMatchObject([
      { images: [{ mediaType: 'image/png', base64: png.toString('base64') }] },
    ])
  })
})

describe('a document that is longer than the context', () => {
  it('is read in parts and merged in rounds, as one use of the skill', async () => {
    const { owner, invoke } = await givenSkill({ longDocuments: 'parts' })
    model.script(({ lastText }) => ({
      text: `${factsIn(lastText).join(' ')} ${'pad '.repeat(500)}`,
    }))

    const result = await ok(invoke({ document: reportOf(25) }))

    const merges = requests().filter(isMerge)
    const parts = requests().filter((request) => !isMerge(request))
    expect(parts.flatMap(({ lastText }) => factsIn(lastText)).sort()).toEqual(factsOf(25).sort())
    expect(merges.length).toBeGreaterThan(1)
    expect(factsIn(result.output)).toEqual(factsOf(25))
    expect(result.notices).toEqual([expect.stringContaining(`read in ${parts.length} parts`)])

    const run = await ok(owner.get(`/api/runs/${result.runId}`))
    expect(run.children.map(({ name }) => name)).toContain(`Part 2 of ${parts.length}`)
    await eventually(async () => {
      const { skills } = await ok(owner.get('/api/costs/skills'))
      const { costUsd } = result
      expect(skills).toMatchObject([{ calls: 1, succeeded: 1, costUsd, inclusiveUsd: costUsd }])
      expect((await ok(owner.get('/api/costs'))).totalUsd).toBe(costUsd)
    })
  })

  it('shows its progress in a chat, and says if a part was cut at the output cap', async () => {
    const { owner, agent } = await givenSkill({ longDocuments: 'parts' })
    const { id } = await givenDocument(owner, 'report.txt', reportOf(9))
    model.script(({ lastText }) => ({
      text: 'Short.',
      stopReason: lastText.includes('FACT-0') ? 'max_tokens' : 'end',
    }))
    const thread = await givenThread(owner, agent)
    const skill = { agentId: agent.id, name: 'check.text', input: { document: { documentId: id } } }

    const events = await owner.events(thread.path, { skill })

    const progress = events.filter(({ name }) => name === 'progress').map(({ value }) => value)
    expect(progress).toEqual(
      expect.arrayContaining(['Read 1 of 2 parts', 'Merging the results of 2 parts']),
    )
    expect(textOf(events)).toBe('Short.')
    const [question, answer] = await thread.messages()
    expect(question.attachments).toEqual([{ id, name: 'report.txt' }])
    expect(answer).toMatchObject({ truncated: true, activities: [] })
    expect(Number(answer.costUsd)).toBeGreaterThan(0)
  })

  it('has its lists joined if the model cannot write them as one', async () => {
    const { invoke } = await givenSkill({ longDocuments: 'parts', output: factsList })
    model.script((request) =>
      isMerge(request)
        ? { text: '["FACT-0", "FA', stopReason: 'max_tokens' }
        : json({ result: factsIn(request.lastText) }),
    )

    const { output, notices } = await ok(invoke({ document: reportOf(9) }))

    expect(output).toEqual(factsOf(9))
    expect(notices.at(-1)).toContain('Items may repeat')
  })

  it("does only its failed part again when a flow's run is retried", async () => {
    const { owner, agent } = await givenSkill({ longDocuments: 'parts' })
    const inputs = { document: { from: 'input.document' } }
    const node = { id: 'read', type: 'skill', agentId: agent.id, skill: 'check.text', inputs }
    const flow = await givenFlow(owner, { nodes: [node], edges: [] }, { inputs: [document] })
    const { id: documentId } = await givenDocument(owner, 'report.txt', reportOf(9))
    model.script(({ lastText }) =>
      lastText.includes('FACT-8') ? { status: 400 } : { text: 'Read.' },
    )
    const { id } = await ok(
      owner.post('/api/runs', { agentId: flow.id, input: { document: { documentId } } }),
    )
    expect((await ended(owner, id)).error.detail).toContain('Part 2 of 2')

    model.script(() => ({ text: 'Read.' }))
    await ok(owner.post(`/api/runs/${id}/retry`, {}))

    const run = await ended(owner, id)
    expect(run).toMatchObject({ output: 'Read.', notices: [expect.stringContaining('2 parts')] })
    expect(requests().filter(({ lastText }) => lastText.includes('FACT-0'))).toHaveLength(1)
  })

  it('is refused with the reason, before any call', async () => {
    const { owner, invoke } = await givenSkill()
    const two = {
      template: '{{document}} {{other}}',
      parameters: [document, { ...document, name: 'other' }],
    }
    const inParts = await givenAgent(owner, 'Parts', {
      skills: [reader({ ...two, longDocuments: 'parts' })],
    })
    const invokeInParts = (input) =>
      owner.post(`/api/agents/${inParts.id}/skills/check.text/invoke`, { input })
    const huge = await givenDocument(owner, 'huge.txt', reportOf(1500))

    const refusals = [
      await invoke({ document: reportOf(20) }),
      await invokeInParts({ document: reportOf(20), other: reportOf(10) }),
      await invokeInParts({ document: { documentId: huge.id }, other: 'Short.' }),
    ]

    expect(refusals.map(({ body }) => [body.code, body.detail])).toEqual([
      ['context_exceeded', expect.stringContaining('does not read a document in parts')],
      ['context_exceeded', expect.stringContaining('Only the longest document')],
      ['context_exceeded', expect.stringContaining('200 is the most')],
    ])
    expect(requests()).toEqual([])
  })
})

it('runs a skill on its own model, also when a model calls it', async () => {
  const { owner, agent } = await givenSkill({ model: 'blind' })
  const call = { name: 'skill__check_text', input: { document: 'this' } }
  model.script((request) => {
    if (!nameIn(request)) return { text: 'The sta', stopReason: 'max_tokens' }
    return resultsIn(request).length > 0 ? { text: 'Done.' } : { toolCalls: [call] }
  })
  const thread = await givenThread(owner, agent)

  await thread.say('Read this.')

  expect(requests().map(({ headers }) => headers[':path'].includes('llama'))).toEqual([
    false,
    true,
    false,
  ])
  expect(requests()[2].lastText).toMatch(/^The sta.*not whole/s)
  expect((await thread.messages())[1].notices).toEqual([expect.stringContaining('not whole')])
})

it('neither runs nor deploys a skill whose model is no longer offered', async () => {
  const { slug, owner, agent, invoke } = await givenSkill({ model: 'blind' })
  await ok(operator.patch(`/api/operator/tenants/${slug}/controls`, { modelIds: ['main'] }))

  expect((await invoke({ document: 'this' })).body.code).toBe('model_unavailable')
  const { body } = await owner.post(`/api/agents/${agent.id}/deploy`, { scope: 'tenant' })
  expect(body.detail).toContain('check.text runs on blind, which is no longer offered')
})

it("runs a skill's code on a table of any length with a spent budget, and a model on prose", async () => {
  const { owner } = await givenTenant()
  const path = `/api/agents/${(await shippedAgent(owner, 'data_agent')).id}/skills/data.top_n/invoke`
  const rows = Array.from({ length: 12_000 }, (_, index) => `${'x'.repeat(90)},${index}`)
  const { id } = await givenDocument(owner, 'big.csv', ['name,score', ...rows].join('\n'))
  await ok(owner.put('/api/budgets/tenant', { limitUsd: '0', period: 'month' }))
  const top = (data) => owner.post(path, { input: { data, field: 'score', n: 1 } })

  const result = await ok(top({ documentId: id }))

  expect(JSON.stringify(result.output)).toContain('11999')
  expect(await ok(owner.get(`/api/runs/${result.runId}`))).toMatchObject({
    status: 'succeeded',
    costUsd: '0',
  })
  await eventually(async () => {
    const { skills } = await ok(owner.get('/api/costs/skills'))
    expect(skills).toMatchObject([{ calls: 1, succeeded: 1, costUsd: '0' }])
  })
  expect((await top('Ann scored three and Bo five.')).body.code).toBe('budget_exceeded')
  expect(requests()).toEqual([])
})

it('says that web search is off, whatever the model writes', async () => {
  const { owner } = await givenTenant()
  const { id } = await shippedAgent(owner, 'fact_checker')
  const { items } = await ok(owner.get('/api/skills'))
  const skill = items.find(({ name }) => name === 'check.factual')
  model.script(({ outputSchema }) => json(leastValueOf(outputSchema)))

  const result = await ok(
    owner.post(`/api/agents/${id}/skills/check.factual/invoke`, { input: skill.sample }),
  )

  expect(requests()[0].system).toContain('Never invent a source')
  expect(result.notices).toEqual([expect.stringContaining('Web search is off')])
  expect((await ok(owner.get(`/api/runs/${result.runId}`))).notices).toEqual(result.notices)
  const { file } = await ok(owner.get(`/api/runs/${result.runId}/result`))
  expect(file.content).toContain('> Web search is off')
})

function leastValueOf(schema) {
  if (schema.enum) return schema.enum[0]
  if (schema.type !== 'object') return { array: [], string: 'x', boolean: true }[schema.type] ?? 1
  return Object.fromEntries(
    schema.required.map((name) => [name, leastValueOf(schema.properties[name])]),
  )
}
