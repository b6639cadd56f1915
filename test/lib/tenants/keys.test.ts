import { expect, it, vi } from 'vitest'
import { connectTables } from '../../../lib/aws/index.ts'
import { claimOf, findActor } from '../../../lib/tenants/index.ts'
import { givenPerson, problem } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()
const tenant = await stack.givenTenant()

async function givenKey(maker, role: string) {
  const { body } = await maker.post('/api/keys', { name: `A ${role}'s key`, role })
  return { ...body, ...stack.client(body.apiKey) }
}

it('lists a key without its secret, and refuses it once it is revoked', async () => {
  const key = await givenKey(tenant.owner, 'builder')
  const listed = (await tenant.owner.get('/api/keys')).body.items
  expect((await key.get('/api/me')).body).toMatchObject({ id: key.id, kind: 'key', email: null })

  await tenant.owner.delete(`/api/keys/${key.id}`)

  expect(listed.at(-1)).toMatchObject({ id: key.id, hint: key.apiKey.slice(-4) })
  expect(JSON.stringify(listed)).not.toContain(key.apiKey.slice(-12))
  expect(await key.get('/api/me')).toMatchObject(problem(401, 'unauthenticated'))
  expect(await findActor(stack.deps, tenant.id, key.id)).toBeUndefined()
})

it('makes no key an owner', async () => {
  const reply = await tenant.owner.post('/api/keys', { name: 'Root', role: 'owner' })

  expect(reply).toMatchObject(problem(400, 'invalid_input'))
})

it("lets an owner, but no admin, revoke the owner's key, and the owner stays", async () => {
  const fresh = await stack.givenTenant()
  const [{ id, owner }] = (await fresh.owner.get('/api/keys')).body.items
  const admin = await fresh.as('admin')

  expect(await admin.delete(`/api/keys/${id}`)).toMatchObject(problem(403, 'forbidden'))
  expect((await admin.post(`/api/keys/${id}/transfer`, { ownerId: owner.id })).status).toBe(400)
  expect((await fresh.owner.delete(`/api/keys/${id}`)).status).toBe(200)
  expect((await fresh.owner.get('/api/me')).status).toBe(401)
  expect((await admin.get('/api/people')).body.items).toMatchObject([{ role: 'owner' }])
})

it("lowers a demoted person's keys, and the keys that those made", async () => {
  const admin = await givenPerson(stack, tenant, { role: 'admin' })
  const first = await givenKey(admin, 'admin')
  const keys = [first, await givenKey(first, 'finance'), await givenKey(admin, 'builder')]
  const anothers = await givenKey(tenant.owner, 'admin')

  await tenant.owner.patch(`/api/people/${admin.id}`, { role: 'builder' })

  const replies = await Promise.all([...keys, anothers].map((key) => key.get('/api/me')))
  expect(replies.map(({ body }) => body.role)).toEqual(['builder', 'member', 'builder', 'admin'])
})

it('refuses a token whose principal or tenant has been changed', async () => {
  const [member, admin] = [await tenant.as('member'), await tenant.as('admin')]
  const other = await stack.givenTenant()

  for (const token of [
    member.apiKey.replace(member.id, admin.id),
    member.apiKey.replace(tenant.id, other.id),
  ]) {
    expect((await stack.client(token).get('/api/me')).status).toBe(401)
  }
})

it('knows the tenant at once, and verifies with one consistent read each time', async () => {
  const { table } = connectTables(stack.deps.table.getName(), stack.database.config)
  const send = vi.spyOn(table.getDocumentClient(), 'send')

  const claim = claimOf({ ...stack.deps, table }, tenant.owner.apiKey)
  expect(claim.tenantId).toBe(tenant.id)
  expect(send).not.toHaveBeenCalled()
  await claim.verify()
  await claim.verify()

  const read = { RequestItems: { [table.getName()]: { ConsistentRead: true } } }
  expect(send.mock.calls.map(([command]) => command.input)).toMatchObject([read, read])
})
