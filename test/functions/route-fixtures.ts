import { randomUUID } from 'node:crypto'

async function idOf(reply) {
  const { status, body } = await reply
  if (status >= 300) throw new Error(`A fixture failed with ${status}: ${JSON.stringify(body)}`)
  return body.id ?? body.person.id
}

const skill = {
  name: 'fixture.shorten',
  description: 'Shortens a text.',
  template: 'Shorten this: {{document}}',
  parameters: [{ name: 'document', type: 'document', required: true }],
  output: { type: 'text' },
}

async function givenAgent({ tenant, builder = tenant.owner }) {
  const name = `Agent ${randomUUID()}`
  const id = await idOf(builder.post('/api/agents', { name, instructions: 'Be brief.' }))
  await idOf(builder.post(`/api/agents/${id}/skills`, skill))
  await idOf(builder.post(`/api/agents/${id}/deploy`, { scope: 'tenant' }))
  return id
}

/**
 * Makes a real value for each path parameter, which is known by the segment before it.
 * What is private is made by `caller`, and an agent by `builder`.
 */
const fixtures = {
  'agents/{id}': givenAgent,
  'skills/{name}': () => skill.name,
  'threads/{id}': ({ caller }) => idOf(caller.post('/api/threads', {})),
  'runs/{id}': async (world) =>
    idOf(world.caller.post('/api/runs', { agentId: await givenAgent(world), text: 'Begin.' })),
  'people/{id}': ({ tenant }) =>
    idOf(tenant.owner.post('/api/people', { email: `${randomUUID()}@example.com` })),
  'teams/{id}': ({ tenant }) => idOf(tenant.owner.post('/api/teams', { name: randomUUID() })),
  'keys/{id}': async ({ tenant }) => (await tenant.as('member')).id,
  'tenants/{slug}': ({ tenant }) => tenant.slug,
  'sites/{slug}': ({ tenant }) => tenant.slug,
}

/** Real values for the ids in examples, by the field's name. */
const bodyFixtures = { ownerId: fixtures['people/{id}'], agentId: givenAgent }

export const parametersOf = (path: string) => path.match(/[\w-]+\/\{\w+\}/g) ?? []

/** The operation's path and example, filled in with things that exist in the tenant. */
export async function givenRequest(operation, world) {
  let { path } = operation
  for (const parameter of parametersOf(path)) {
    if (!fixtures[parameter]) throw new Error(`Add a fixture for ${parameter}.`)
    const value = await fixtures[parameter](world)
    path = path.replace(parameter, parameter.replace(/\{\w+\}/, value))
  }

  const body = structuredClone(operation.requestBody?.content['application/json'].example)
  for (const [field, fixture] of Object.entries(bodyFixtures)) {
    if (body && field in body) body[field] = await fixture(world)
  }
  return { path, body }
}

/** The ids of one of everything that a tenant can have. */
export function givenOneOfEach(world) {
  const kinds = Object.keys(fixtures).filter((parameter) => parameter.endsWith('{id}'))
  return Promise.all(kinds.map((kind) => fixtures[kind](world)))
}
