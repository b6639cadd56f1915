import { describe, expect, it } from 'vitest'
import { grantsOf, requirePersonalisedAgent } from '../../../lib/agents/index.ts'
import { findActor } from '../../../lib/tenants/index.ts'
import { givenAgent, immediately, ok, resultsIn } from '../../support/journeys.ts'
import { aSkillMd, givenPackage } from '../../support/packages.ts'
import { problem } from '../../support/people.ts'
import { aSpec, givenApi } from '../../support/registry.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()

const bearer = { auth: { type: 'bearer' } }
const faultsOf = ({ body }) => body.errors.map(({ field, message }) => `${field}: ${message}`)
const deploy = (client, { id }) => client.post(`/api/agents/${id}/deploy`, { scope: 'tenant' })
const draft = (client, fields) =>
  client.post('/api/agents', { name: 'Clerk', instructions: 'Help.', ...fields })
const declaring = (tools: string, egress = 'files.example.com') => ({
  more: `allowed-tools: ${tools}\nmetadata:\n  retinue-egress: ${egress}\n`,
})

async function givenShop(fields = {}) {
  const tenant = await stack.givenTenant()
  return { ...tenant, entry: await givenApi(tenant.owner, fields) }
}

describe('a tool that is not registered', () => {
  it('is refused when an agent is saved, with its field and near matches', async () => {
    const { owner } = await givenShop()
    const stranger = (await stack.givenTenant()).owner

    const refused = await draft(owner, { tools: ['calculate', 'shop__getOrders', 'listOrders'] })

    expect(refused).toMatchObject(problem(400, 'invalid_input'))
    expect(faultsOf(refused)).toEqual([
      expect.stringMatching(/^tools\.1: No tool named shop__getOrders .* mean shop__getOrder\b/),
      expect.stringMatching(/^tools\.2: .* mean shop__listOrders\?/),
    ])
    expect((await draft(owner, { tools: ['shop__*'] })).status).toBe(201)
    expect((await draft(stranger, { tools: ['shop__*'] })).status).toBe(400)
  })

  it("is refused in a package, where other products' words get a note", async () => {
    const { owner } = await givenShop()
    const upload = (tools) =>
      owner.upload('/api/skills/import', 'SKILL.md', aSkillMd(declaring(tools)))

    const refused = await upload('Read shop__getOrdr')
    const taken = await ok(upload('Read Bash(git:*) shop__getOrder calculate'))

    expect(faultsOf(refused)).toEqual([expect.stringMatching(/^tools\.1: .* shop__getOrder\b/)])
    expect(taken.warnings).toMatchObject([
      { message: expect.stringContaining('Read, Bash(git:*)') },
    ])
    expect(
      await owner.patch(`/api/skills/${taken.id}/package`, { tools: ['gone__*'] }),
    ).toMatchObject(problem(400, 'invalid_input'))
  })
})

it('shows who depends on an entry, removes it only if confirmed, then refuses to deploy them', async () => {
  const { owner, entry } = await givenShop()
  const path = `/api/registry/${entry.id}`
  const skill = await givenPackage(owner, declaring('shop__getOrder'))
  const live = await givenAgent(owner, 'Live', { tools: ['shop__*'] })
  await ok(owner.patch(`/api/agents/${live.id}`, { tools: [] }))
  const clerk = await ok(draft(owner, { tools: ['shop__listOrders'] }))
  await ok(owner.put(`/api/agents/${clerk.id}/pins/${skill.id}`, {}))

  const { items } = await ok(owner.get(`${path}/dependents`))
  const unconfirmed = await owner.delete(path)
  await ok(owner.delete(`${path}?confirm=true`))
  const refused = await deploy(owner, clerk)

  expect(items).toMatchObject([
    { name: 'Live', inDraft: false, isDeployed: true },
    { name: 'Clerk', inDraft: true, tools: ['shop__listOrders', 'shop__getOrder'] },
    { name: 'greeter', kind: 'skill' },
  ])
  expect(unconfirmed.body).toMatchObject({
    code: 'has_dependents',
    detail: expect.stringContaining('Live, Clerk and greeter'),
  })
  expect(refused).toMatchObject(problem(422, 'deployment_refused'))
  expect(faultsOf(refused)).toEqual([
    expect.stringMatching(/^tools\.0: No tool named shop__listOrders/),
    expect.stringMatching(/^skills: greeter .* shop__getOrder/),
  ])
})

it("deploys only with a required token, and says where each of the agent's hosts comes from", async () => {
  const { owner, entry } = await givenShop(bearer)
  const skill = await givenPackage(owner, declaring('Read shop__getOrder'))
  const agent = await ok(draft(owner, { egress: ['wiki.example.com'] }))
  await ok(owner.put(`/api/agents/${agent.id}/pins/${skill.id}`, {}))

  const refused = await deploy(owner, agent)
  const { grants, egress, credentials } = await ok(owner.get(`/api/agents/${agent.id}/tools`))
  await ok(owner.put(`/api/agents/${agent.id}/credentials/${entry.id}`, { token: 'a-token' }))

  expect(refused.body.errors).toMatchObject([{ field: `tokens.${entry.id}` }])
  expect(grants).toMatchObject([{ name: 'shop__getOrder', origins: [{ name: 'greeter' }] }])
  expect(egress.map(({ host, origins }) => `${host} ${origins[0].kind}`)).toEqual([
    'wiki.example.com agent',
    'files.example.com package',
    'shop.example.com entry',
  ])
  expect(credentials).toMatchObject([{ required: true, credential: null }])
  expect((await deploy(owner, agent)).status).toBe(200)
})

it('refuses to switch a deployed agent to a version whose tool it has no token for', async () => {
  const { owner } = await givenShop(bearer)
  const skill = await givenPackage(owner)
  const agent = await ok(owner.post(`/api/skills/${skill.id}/package/agents`, {}))
  await ok(owner.patch(`/api/skills/${skill.id}/package`, { tools: ['shop__getOrder'] }))

  const reply = await owner.post(`/api/agents/${agent.id}/pins/${skill.id}/switch`, { version: 2 })

  expect(reply).toMatchObject(problem(422, 'deployment_refused'))
})

it("configures a package's agent with tokens, and derives its inputs from its tools", async () => {
  const properties = { size: { type: 'string', enum: ['S', 'L'] }, lines: { type: 'array' } }
  const content = { 'application/json': { schema: { type: 'object', properties } } }
  const parameters = [{ name: 'table', in: 'query', required: true, schema: { type: 'integer' } }]
  const spec = aSpec({
    '/o': { post: { operationId: 'order', parameters, requestBody: { content } } },
  })
  const { owner, entry } = await givenShop({ ...bearer, spec })
  const skill = await givenPackage(owner, declaring('shop__order'))
  const configure = (body) => owner.post(`/api/skills/${skill.id}/package/agents`, body)
  const tokens = { [entry.id]: { token: 'a-token' } }
  const reach = { egress: ['wiki.example.com'], sandbox: 'allow_listed' }

  const refused = await configure({ tokens: { reg_other: { token: 'a-token' } } })
  const agent = await ok(configure({ tokens, ...reach }))

  expect(refused.body.errors).toMatchObject([
    { field: `tokens.${entry.id}` },
    { field: 'tokens.reg_other' },
  ])
  expect(agent).toMatchObject({ ...reach, slug: 'greeter', version: 1 })
  expect((await ok(owner.get('/api/agents'))).items.at(-1).inputs).toEqual([
    { name: 'table', type: 'integer', required: false },
    { name: 'size', type: 'enum', values: ['S', 'L'], required: false },
  ])
})

it("lets an edge narrow a delegate's granted tools", async () => {
  const { owner } = await givenShop()
  const clerk = await givenAgent(owner, 'Clerk', { tools: ['calculate', 'shop__*'] })
  const coordinate = (tools) => draft(owner, { delegates: [{ ...immediately(clerk), tools }] })

  const { items } = await ok(owner.get('/api/delegates'))

  expect(items.at(-1).tools).toContainEqual({ name: 'shop__getOrder', label: 'shop: Read one' })
  expect((await coordinate(['calculate', 'shop__getOrder'])).status).toBe(201)
  expect((await coordinate(['shop__refund'])).body.errors).toMatchObject([
    { field: 'delegates.0.tools.0' },
  ])
})

it('lets admins alone give the Chat Agent tools, and a personal package adds none', async () => {
  const tenant = await givenShop()
  const { owner } = tenant
  const [builder, member] = await Promise.all([tenant.as('builder'), tenant.as('member')])
  const [chat] = (await ok(owner.get('/api/agents'))).items
  const grants = { tools: ['calculate'], egress: ['*.wiki.example.com'] }
  expect(await builder.patch(`/api/agents/${chat.id}`, grants)).toMatchObject(
    problem(403, 'forbidden'),
  )
  await ok(owner.patch(`/api/agents/${chat.id}`, grants))
  await ok(deploy(owner, chat))
  const own = await ok(member.post('/api/skills/skl_code_review/copy', {}))
  const edit = (body) => member.patch(`/api/skills/${own.id}/package`, body)

  const probe = await edit({ tools: ['shop__getOrdr'] })
  const saved = await ok(
    edit({ tools: ['shop__*'], egress: ['eu.wiki.example.com', 'mine.example.com'] }),
  )

  const actor = await findActor(stack.deps, tenant.id, member.id)
  const { definition } = await requirePersonalisedAgent(stack.deps, actor, chat.id)
  expect(grantsOf(definition)).toEqual(grants)
  expect(definition.skills.at(-1)).toMatchObject({ tools: [], egress: ['eu.wiki.example.com'] })
  expect(saved.warnings[0].message).toContain('only the tools and domains')
  expect(probe.body.detail).toMatch(/is registered\. Take it out/)
})

it('gives a trial of a personal package no tool and no domain of its own', async () => {
  const tenant = await givenShop()
  const member = await tenant.as('member')
  const skill = await givenPackage(tenant.owner, declaring('shop__getOrder'))
  const own = await ok(member.post('/api/skills/skl_code_review/copy', {}))
  await ok(
    member.patch(`/api/skills/${own.id}/package`, {
      tools: ['shop__getOrder'],
      egress: ['files.example.com'],
    }),
  )
  stack.model.script((request) =>
    resultsIn(request)?.length
      ? { text: JSON.stringify([request.tools, resultsIn(request)]) }
      : { toolCalls: [{ name: 'load_skill', input: { name: request.messages.at(-1).text } }] },
  )
  const attempt = async (client, { id, name }) =>
    (await ok(client.post('/api/skills/try', { skillId: id, input: { message: name } }))).output

  const [granted, personal] = [await attempt(tenant.owner, skill), await attempt(member, own)]

  for (const word of ['shop__getOrder', 'files.example.com']) {
    expect(granted).toContain(word)
    expect(personal).not.toContain(word)
  }
})
