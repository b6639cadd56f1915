import { expect, it } from 'vitest'
import { linkIn, mailsTo, problem, sessionFrom } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()
const create = (fields) =>
  stack.operator.post('/api/tenants', { name: 'Example', ownerEmail: 'a@example.com', ...fields })

it('gives a new tenant an owner, a key that acts as them, and a mailed link', async () => {
  const { status, body } = await create({ slug: 'first', ownerEmail: ' Head@Example.com ' })

  const byKey = await stack.client(body.apiKey).get('/api/me')
  const owner = await sessionFrom(stack, linkIn(mailsTo(stack, 'head@example.com')[0].text))

  expect(status).toBe(201)
  expect(body.chatUrl).toBe(`${stack.url}/t/first`)
  expect(byKey.body).toMatchObject({ role: 'owner', kind: 'person', tenant: { id: body.id } })
  expect((await owner.get('/api/me')).body.id).toBe(byKey.body.id)
})

it('gives a slug to only one of those who ask at once', async () => {
  const replies = await Promise.all([1, 2, 3].map(() => create({ slug: 'wanted' })))

  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409])
})

it.each([
  [{ slug: 'Has Spaces' }, 'slug'],
  [{ slug: 'a#b' }, 'slug'],
  [{ slug: 'fine', ownerEmail: 'owner@example' }, 'ownerEmail'],
  [{ slug: 'fine', name: 'Two\nlines' }, 'name'],
])('names the field that is wrong in %o', async (fields, field) => {
  expect(await create(fields)).toMatchObject({ status: 400, body: { errors: [{ field }] } })
})

it("shows a visitor a tenant's name and no more", async () => {
  const { slug, name } = await stack.givenTenant()

  expect((await stack.client().get(`/api/sites/${slug}`)).body).toEqual({ slug, name })
  expect(await stack.client().get('/api/sites/none')).toMatchObject(problem(404, 'not_found'))
})

it('lets the operator sign an owner in without mail', async () => {
  const tenant = await stack.givenTenant()

  const { body } = await stack.operator.post(`/api/tenants/${tenant.slug}/owner-link`)
  const owner = await sessionFrom(stack, body.url)

  expect((await owner.get('/api/me')).body).toMatchObject({ email: tenant.ownerEmail })
})
