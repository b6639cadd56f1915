import { expect, it } from 'vitest'
import * as z from 'zod'
import { queryAll, tenantPartition } from '../../../lib/aws/index.ts'
import { limits, newId } from '../../../lib/kernel/index.ts'
import { recordAudit } from '../../../lib/tenants/index.ts'
import { givenPerson } from '../../support/people.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack()

async function entriesOf(tenant, query = '') {
  return (await tenant.owner.get(`/api/audit${query}`)).body.items
}

const eventIn = (tenant, fields = {}, at = Date.now()) => ({
  tenantId: tenant.id,
  eventId: newId('evt', at),
  type: 'agent.edited',
  at,
  actor: { kind: 'operator', id: null },
  subject: { kind: 'agent', id: 'agt_1', name: 'Proofreader' },
  details: {},
  ...fields,
})

it('says who changed what, newest first, by names that it does not store', async () => {
  const tenant = await stack.givenTenant()
  const admin = await givenPerson(stack, tenant, { role: 'admin', name: 'Office manager' })
  const team = (await admin.post('/api/teams', { name: 'Support' })).body
  await admin.patch(`/api/people/${admin.id}`, { name: 'Head of office', teamIds: [team.id] })
  await tenant.owner.delete(`/api/people/${admin.id}`)

  await expect.poll(() => entriesOf(tenant)).toHaveLength(6)

  const formerAdmin = { id: admin.id, name: 'Head of office' }
  expect(await entriesOf(tenant)).toMatchObject([
    { type: 'person.removed', actor: { name: tenant.ownerEmail }, subject: formerAdmin },
    { type: 'person.changed', actor: formerAdmin, names: { [team.id]: 'Support' } },
    { type: 'team.created', subject: { name: 'Support' } },
    { type: 'session.started', actor: formerAdmin },
    { type: 'person.invited', details: { role: 'admin' } },
    { type: 'tenant.created', actor: { name: 'The operator' } },
  ])
  const partition = tenantPartition(tenant.id, 'AUDIT')
  const stored = await queryAll(stack.deps.table, { partition }, z.unknown())
  expect(stored).toHaveLength(6)
  expect(JSON.stringify(stored)).not.toMatch(/@|office/i)
})

it('keeps the first telling of an event that comes twice', async () => {
  const tenant = await stack.givenTenant()
  const event = eventIn(tenant)

  await recordAudit(stack.deps, event)
  await recordAudit(stack.deps, { ...event, type: 'agent.deployed' })

  expect(await entriesOf(tenant, '?subject=agent')).toMatchObject([{ type: 'agent.edited' }])
})

it('keeps threads out', async () => {
  const tenant = await stack.givenTenant()
  const subject = { kind: 'thread', id: 'thr_1' }

  await recordAudit(stack.deps, eventIn(tenant, { type: 'thread.deleted', subject }))

  expect(JSON.stringify(await entriesOf(tenant))).not.toContain('thr_1')
})

it('pages through a long log', async () => {
  const tenant = await stack.givenTenant()
  const events = Array.from({ length: limits.pageItems + 1 }, (_, at) => eventIn(tenant, {}, at))
  await Promise.all(events.map((event) => recordAudit(stack.deps, event)))

  const { items, next } = (await tenant.owner.get('/api/audit?subject=agent')).body
  const rest = await entriesOf(tenant, `?subject=agent&cursor=${next}`)

  expect([...items, ...rest].map(({ id }) => id)).toEqual(events.map((e) => e.eventId).reverse())
})
