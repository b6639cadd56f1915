import { expect, it } from 'vitest'
import { givenInvited, givenPerson } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()

it('lists what a removed person owned, until it is transferred or revoked', async () => {
  const tenant = await stack.givenTenant()
  const { owner } = tenant
  const leaver = await givenPerson(stack, tenant, { role: 'admin' })
  const heir = await givenInvited(stack, tenant, { role: 'builder' })
  const make = async (path, body) => (await leaver.post(path, body)).body
  const kept = await make('/api/keys', { name: 'Kept', role: 'builder' })
  const strong = await make('/api/keys', { name: 'Strong', role: 'admin' })
  const agent = await make('/api/agents', { name: 'Proofreader', instructions: 'Proofread.' })
  await make(`/api/agents/${agent.id}/deploy`, { scope: 'tenant' })
  const belongingsOf = async ({ id }) => (await owner.get(`/api/people/${id}/belongings`)).body
  const transfer = (path) => owner.post(`${path}/transfer`, { ownerId: heir.id })

  const removal = await owner.delete(`/api/people/${leaver.id}`)

  expect(removal.body).toMatchObject({
    keys: [{ id: kept.id, owner: { removed: true } }, { id: strong.id }],
    agents: [{ id: agent.id, name: 'Proofreader', deployed: true }],
  })
  expect((await owner.get('/api/former-people')).body.items).toMatchObject([{ id: leaver.id }])
  expect(await belongingsOf(leaver)).toEqual(removal.body)

  expect((await transfer(`/api/keys/${strong.id}`)).body.detail).toContain('with its rights')
  await owner.delete(`/api/keys/${strong.id}`)
  await transfer(`/api/keys/${kept.id}`)
  await transfer(`/api/agents/${agent.id}`)

  expect(await belongingsOf(leaver)).toEqual({ keys: [], agents: [], triggers: [] })
  expect(await belongingsOf(heir)).toMatchObject({
    keys: [{ id: kept.id }],
    agents: [{ id: agent.id }],
  })
  expect((await stack.client(kept.apiKey).get('/api/me')).status).toBe(200)
})
