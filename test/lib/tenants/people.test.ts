import { describe, expect, it } from 'vitest'
import { findActor, findMissing, nameOf } from '../../../lib/tenants/index.ts'
import { givenInvited, givenPerson, problem, spendLink } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()
const tenant = await stack.givenTenant()
const forbidden = problem(403, 'forbidden')

const meOf = async (client) => (await client.get('/api/me')).body

it('admits an address once, however it is spelt and however many invite it at once', async () => {
  const spellings = ['desk@example.com', 'Desk@Example.com', ' DESK@example.com']

  const replies = await Promise.all(
    spellings.map((email) => tenant.owner.post('/api/people', { email })),
  )

  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409])
})

it('applies a new role from the next request, and refuses a stale edit', async () => {
  const person = await givenPerson(stack, tenant)
  const edit = (role) =>
    tenant.owner.patch(`/api/people/${person.id}`, { role, revision: person.revision })

  await edit('finance')

  expect(await edit('admin')).toMatchObject(problem(409, 'stale_revision'))
  expect(await meOf(person)).toMatchObject({ role: 'finance', rights: ['use', 'finance'] })
})

it("shows members their colleagues' names and addresses, and nothing else", async () => {
  const { id, name, email } = await givenInvited(stack, tenant, { name: 'Front desk' })

  const { body } = await (await tenant.as('member')).get('/api/colleagues')

  expect(body.items).toContainEqual({ id, name, email })
})

describe('owners', () => {
  it('cannot be made, changed or removed by an admin', async () => {
    const admin = await givenPerson(stack, tenant, { role: 'admin' })
    const owner = await givenInvited(stack, tenant, { role: 'owner' })

    const replies = [
      await admin.post('/api/people', { email: 'new@example.com', role: 'owner' }),
      await admin.patch(`/api/people/${admin.id}`, { role: 'owner' }),
      await admin.patch(`/api/people/${owner.id}`, { role: 'member' }),
      await admin.delete(`/api/people/${owner.id}`),
    ]

    expect(replies).toMatchObject([forbidden, forbidden, forbidden, forbidden])
  })

  it('cannot leave or step down as the last, but can once there is another', async () => {
    const alone = await stack.givenTenant()
    const path = `/api/people/${(await meOf(alone.owner)).id}`
    const lastOwner = problem(409, 'last_owner')

    expect(await alone.owner.delete('/api/me')).toMatchObject(lastOwner)
    expect(await alone.owner.delete(path)).toMatchObject(lastOwner)
    expect(await alone.owner.patch(path, { role: 'admin' })).toMatchObject(lastOwner)

    const heir = await givenPerson(stack, alone, { role: 'owner' })
    expect((await alone.owner.delete('/api/me')).status).toBe(200)
    expect((await alone.owner.get('/api/me')).status).toBe(401)
    expect((await heir.get('/api/keys')).body.items).toEqual([])
  })

  it('are never all gone, though they all go at once', async () => {
    for (let round = 0; round < 5; round++) {
      const shared = await stack.givenTenant()
      const watcher = await shared.as('admin')
      const second = await givenPerson(stack, shared, { role: 'owner' })
      const third = await givenPerson(stack, shared, { role: 'owner' })

      const replies = await Promise.all([
        shared.owner.delete('/api/me'),
        second.delete('/api/me'),
        third.patch(`/api/people/${third.id}`, { role: 'member' }),
      ])

      const { items } = (await watcher.get('/api/people')).body
      expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 409])
      expect(items.filter(({ role }) => role === 'owner')).toHaveLength(1)
    }
  })
})

describe('someone who is removed', () => {
  it('loses their session, their links and their runs at once, but keeps a name', async () => {
    const person = await givenPerson(stack, tenant, { name: 'Night shift' })
    const link = await tenant.owner.post(`/api/people/${person.id}/sign-in-link`)
    const references = [{ kind: 'principal', id: person.id }]
    expect(await findActor(stack.deps, tenant.id, person.id)).toMatchObject({ role: 'member' })
    expect(await findMissing(stack.deps, tenant.id, references)).toEqual([])

    await tenant.owner.delete(`/api/people/${person.id}`)

    expect((await person.get('/api/me')).status).toBe(401)
    expect((await spendLink(stack, link.body.url)).status).toBe(410)
    expect(await findActor(stack.deps, tenant.id, person.id)).toBeUndefined()
    expect(await findMissing(stack.deps, tenant.id, references)).toEqual([person.id])
    expect((await nameOf(stack.deps, tenant.id, references)).get(person.id)).toBe('Night shift')
  })

  it('stays in their other tenants', async () => {
    const here = await givenPerson(stack, tenant)
    const other = await stack.givenTenant()
    const there = await givenPerson(stack, other, { email: here.email, role: 'admin' })

    await tenant.owner.delete(`/api/people/${here.id}`)

    expect(await meOf(there)).toMatchObject({ role: 'admin', tenants: [{ slug: other.slug }] })
  })

  it('starts afresh when invited again, without old sessions or threads', async () => {
    const before = await givenPerson(stack, tenant)
    const thread = await before.post('/api/threads', {})
    await tenant.owner.delete(`/api/people/${before.id}`)

    const after = await givenPerson(stack, tenant, { email: before.email })

    expect((await before.get('/api/me')).status).toBe(401)
    expect((await after.get(`/api/threads/${thread.body.id}/messages`)).status).toBe(404)
  })
})
