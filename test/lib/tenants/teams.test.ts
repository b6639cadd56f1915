import { expect, it } from 'vitest'
import { findActor, findMissing, nameOf } from '../../../lib/tenants/index.ts'
import { givenInvited, problem } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()
const tenant = await stack.givenTenant()
const { owner } = tenant

const givenTeam = async (name: string) => (await owner.post('/api/teams', { name })).body.id
const actorOf = (id: string) => findActor(stack.deps, tenant.id, id)

it('keeps names distinct whatever their case, and frees one on renaming', async () => {
  const [sales, legal] = [await givenTeam('Sales'), await givenTeam('Legal')]
  const rename = (id, name) => owner.patch(`/api/teams/${id}`, { name })
  const taken = problem(409, 'already_exists')

  expect(await owner.post('/api/teams', { name: 'sales ' })).toMatchObject(taken)
  expect(await rename(legal, 'SALES')).toMatchObject(taken)
  expect((await rename(sales, 'SALES')).status).toBe(200)
  expect((await rename(sales, 'Trade')).status).toBe(200)
  expect((await rename(legal, 'Sales')).body).toEqual({ id: legal, name: 'Sales' })
})

it('takes a deleted team from its people and keys, whose next team becomes primary', async () => {
  const [north, south] = [await givenTeam('North'), await givenTeam('South')]
  const person = await givenInvited(stack, tenant, { teamIds: [north, south, north] })
  const key = await owner.post('/api/keys', { name: 'Feed', role: 'member', teamId: north })
  expect(await actorOf(person.id)).toMatchObject({ teamIds: [north, south], primaryTeamId: north })
  expect(await actorOf(key.body.id)).toMatchObject({ primaryTeamId: north })

  await owner.delete(`/api/teams/${north}`)

  expect(await actorOf(person.id)).toMatchObject({ teamIds: [south], primaryTeamId: south })
  expect(await actorOf(key.body.id)).toMatchObject({ teamIds: [], primaryTeamId: null })
  const names = await nameOf(stack.deps, tenant.id, [{ kind: 'team', id: north }])
  expect(names.get(north)).toBe('North')
})

it("refuses another tenant's team, and a person in place of a team", async () => {
  const foreign = await (await stack.givenTenant()).owner.post('/api/teams', { name: 'Theirs' })
  const person = await givenInvited(stack, tenant)

  for (const id of [foreign.body.id, person.id]) {
    const reply = await owner.patch(`/api/people/${person.id}`, { teamIds: [id] })
    expect(reply).toMatchObject({ status: 400, body: { errors: [{ field: 'teamIds' }] } })
    expect(await findMissing(stack.deps, tenant.id, [{ kind: 'team', id }])).toEqual([id])
  }
})
