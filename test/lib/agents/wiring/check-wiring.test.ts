import { expect, it } from 'vitest'
import { aSkill, givenAgent, immediately, ok } from '../../../support/journeys.ts'
import { givenInvited } from '../../../support/people.ts'
import { givenStack } from '../../../support/stack.ts'

const stack = await givenStack()

const rate = aSkill({
  name: 'rate',
  template: 'Rate out of {{scale}}',
  parameters: [{ name: 'scale', type: 'integer', required: true }],
})
const { owner } = await stack.givenTenant()
const writer = await givenAgent(owner, 'Writer', {
  inputs: [{ name: 'tone', type: 'enum', values: ['dry', 'warm'] }],
  skills: [rate, aSkill({ name: 'private', invocableBy: 'user' })],
})
const flowOf = ({ id }, ...more) => ({
  nodes: [{ id: 'write', type: 'agent', agentId: id, task: 'Write.' }, ...more],
  edges: more.map((node) => ({ from: 'write', to: node.id })),
})
const flow = await givenAgent(owner, 'Flow', { flow: flowOf(writer) })

const save = (fields, client = owner) =>
  client.post('/api/agents', { name: 'Lead', instructions: 'Lead.', ...fields })
const edge = (fields, to = writer) => ({ delegates: [{ ...immediately(to), ...fields }] })
const faultsIn = ({ body }) => body.errors?.map(({ field }) => field)
const byNobody = { approver: { kind: 'person', personId: 'per_nobody' } }

it.each([
  ['delegates.0.skills.1', edge({ skills: ['rate', 'missing'] })],
  ['delegates.0.skills.0', edge({ skills: ['private'] })],
  ['delegates.0.skills', edge({ skills: ['rate', 'rate'] })],
  ['delegates.0.freeForm', edge({ freeForm: false })],
  ['delegates.0.parameters.tone', edge({ parameters: { tone: 'wild' } })],
  ['delegates.0.parameters.scale', edge({ skills: ['rate'], parameters: { scale: '5' } })],
  [
    'delegates.0.parameters.region',
    edge({ freeForm: false, skills: ['rate'], parameters: { region: 'EU' } }),
  ],
  ['delegates.0.parameters.lost', edge({ parameters: { lost: 1 } }, flow)],
  ['delegates.0.tools.1', edge({ tools: ['skill__rate', 'skill__private'] })],
  ['delegates.0.tools', edge({ tools: [] }, flow)],
  ['delegates.0.approval.approver.personId', edge({ approval: byNobody })],
  ['delegates.1.agentId', { delegates: [immediately(writer), immediately(writer)] }],
  ['asks.approver.personId', { asks: byNobody }],
  ['inputs.0.name', { inputs: [{ name: 'task', type: 'string' }] }],
  ['inputs.0.default', { inputs: [{ name: 'count', type: 'integer', default: 'many' }] }],
  ['comms.callers.1', { comms: { callers: [writer.id, 'agt_none'], callees: null } }],
  ['delegates.0.agentId', { ...edge({}), comms: { callers: null, callees: [flow.id] } }],
  ['flow.nodes.0', { flow: flowOf(writer), comms: { callers: null, callees: [] } }],
  [
    'flow.nodes.1.approver.personId',
    { flow: flowOf(writer, { id: 'check', type: 'approval', work: 'This.', ...byNobody }) },
  ],
  ['delegates', { flow: flowOf(writer), ...edge({}) }],
  ['asks', { flow: flowOf(writer), asks: {} }],
])('refuses to save a fault at %s', async (field, fields) => {
  const reply = await save(fields)

  expect([reply.status, faultsIn(reply)]).toEqual([400, [field]])
})

it('deploys an edge that uses every restriction rightly', async () => {
  const fields = edge({
    skills: ['rate'],
    parameters: { tone: 'dry', scale: 5, region: 'EU' },
    tools: ['skill__rate'],
    approval: { approver: { kind: 'role', role: 'finance' } },
  })

  expect(await givenAgent(owner, 'Lead', fields)).toMatchObject({ version: 1, ...fields })
})

it('judges a delegate by its draft until it is deployed, and then by its version', async () => {
  const unready = await ok(save({ name: 'Unready', ...edge({}) }))
  const path = `/api/agents/${unready.id}`
  await ok(owner.post(`${path}/skills`, rate))
  await ok(save(edge({ skills: ['rate'], tools: ['delegate__writer'] }, unready)))

  await ok(owner.post(`${path}/deploy`, { scope: 'tenant' }))
  await ok(owner.post(`${path}/skills`, aSkill({ name: 'newer' })))

  expect(faultsIn(await save(edge({ skills: ['newer'] }, unready)))).toEqual([
    'delegates.0.skills.0',
  ])
})

it('refuses at deployment what has gone wrong since the save, and still takes other edits', async () => {
  const tenant = await stack.givenTenant()
  const { owner } = tenant
  const approver = await givenInvited(stack, tenant)
  const rater = await givenAgent(owner, 'Rater', { skills: [rate] })
  const asks = { approver: { kind: 'person', personId: approver.id } }
  const lead = await ok(save({ ...edge({ skills: ['rate'] }, rater), asks }, owner))

  await ok(owner.delete(`/api/agents/${rater.id}/skills/rate`))
  await ok(owner.post(`/api/agents/${rater.id}/deploy`, { scope: 'tenant' }))
  await ok(owner.delete(`/api/people/${approver.id}`))
  await ok(owner.patch(`/api/agents/${lead.id}`, { name: 'Renamed' }))
  const reply = await owner.post(`/api/agents/${lead.id}/deploy`, { scope: 'tenant' })

  expect(reply.status).toBe(422)
  expect(faultsIn(reply)).toEqual(['delegates.0.skills.0', 'asks.approver.personId'])
})

it('refuses a cycle through a flow, and a Chat Agent that is one', async () => {
  const [chat] = (await ok(owner.get('/api/agents'))).items

  const cycle = await owner.patch(`/api/agents/${writer.id}`, edge({}, flow))

  expect(cycle.body.detail).toContain('Writer → Flow → Writer is a cycle')
  expect(faultsIn(await owner.patch(`/api/agents/${chat.id}`, { flow: flowOf(writer) }))).toEqual([
    'flow',
  ])
})
