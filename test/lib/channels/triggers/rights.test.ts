import { UpdateCommand } from '@aws-sdk/lib-dynamodb'
import { describe, expect, it, onTestFinished } from 'vitest'
import { createTrigger } from '../../../../lib/channels/index.ts'
import { limits } from '../../../../lib/kernel/index.ts'
import { findActor } from '../../../../lib/tenants/index.ts'
import { givenClock } from '../../../support/clock.ts'
import { givenFlow, inTurn, reading } from '../../../support/flows.ts'
import { ended, eventually, givenAgent, ok } from '../../../support/journeys.ts'
import { givenPageSize } from '../../../support/page-size.ts'
import { givenPerson, mailsTo, problem } from '../../../support/people.ts'
import { nextRequest } from '../../../support/runs.ts'
import { givenStack } from '../../../support/stack.ts'
import { deliver, givenTrigger, hourly, onWebhook, signed } from '../../../support/triggers.ts'

const clock = givenClock()
const stack = await givenStack({ clock })
const hourMs = 60 * 60_000

async function givenBuildersTrigger(source = hourly) {
  const tenant = await stack.givenTenant()
  const builder = await givenPerson(stack, tenant, { role: 'builder' })
  const agent = await givenAgent(tenant.owner, 'Reporter')
  const trigger = await givenTrigger(builder, agent, source)
  onTestFinished(() => tenant.owner.delete(trigger.path))
  return { tenant, admin: tenant.owner, builder, agent, trigger }
}

async function fireNext({ admin, trigger }) {
  clock.skip(hourMs)
  await stack.sweep()
  return (await ok(admin.get(trigger.path))).lastFiring
}

const sendTo = ({ webhook }, secret: string) =>
  deliver(webhook.url, '{}', signed(secret, '{}', { atMs: clock.now() }))

describe("its owner's present rights", () => {
  it.each([
    ['has been removed', ({ admin, builder }) => admin.delete(`/api/people/${builder.id}`)],
    [
      'is no longer a builder',
      ({ admin, builder }) => admin.patch(`/api/people/${builder.id}`, { role: 'member' }),
    ],
    [
      'is no longer deployed to',
      ({ admin, agent }) => admin.post(`/api/agents/${agent.id}/deploy`, { scope: 'self' }),
    ],
  ])('fail a firing with the cause "%s"', async (cause, change) => {
    const world = await givenBuildersTrigger()
    await ok(change(world))

    expect(await fireNext(world)).toMatchObject({
      outcome: 'failed',
      cause: { code: 'access_revoked', detail: expect.stringContaining(cause) },
      run: null,
    })
  })

  it("make the run the owner's, and private from an admin who sees the history", async () => {
    const world = await givenBuildersTrigger()

    const { run } = await fireNext(world)

    expect(run.isOwn).toBe(false)
    expect((await world.admin.get(`/api/runs/${run.id}`)).status).toBe(404)
    expect((await ended(world.builder, run.id)).status).toBe('succeeded')
  })

  it('cannot be borrowed by an admin, who may only pause, delete or transfer', async () => {
    const { admin, builder, trigger } = await givenBuildersTrigger(onWebhook())
    await ok(admin.post(`${trigger.path}/pause`))

    const replies = [
      await admin.patch(trigger.path, { text: 'Do as I say.' }),
      await admin.post(`${trigger.path}/resume`),
      await admin.post(`${trigger.path}/firings`),
      await admin.post(`${trigger.path}/secret`),
    ]
    const me = await ok(admin.get('/api/me'))
    const renamingOwner = await builder.patch(trigger.path, { ownerId: me.id })

    expect(renamingOwner).toMatchObject(problem(400, 'invalid_input'))
    expect(replies).toMatchObject(replies.map(() => problem(403, 'forbidden')))
    expect(await trigger.read()).toMatchObject({ text: 'Go.', owner: { id: builder.id } })
  })

  it('keep it from other builders', async () => {
    const { tenant, admin, trigger } = await givenBuildersTrigger()
    const other = await tenant.as('builder')

    expect(await other.get(trigger.path)).toMatchObject(problem(404, 'not_found'))
    expect(await other.delete(trigger.path)).toMatchObject(problem(404, 'not_found'))
    expect((await ok(other.get('/api/triggers'))).items).toEqual([])
    expect((await ok(admin.get('/api/triggers'))).items).toMatchObject([{ id: trigger.id }])
  })
})

describe('a failure', () => {
  const mailAbout = ({ builder }, words: string) =>
    eventually(() => {
      const mail = mailsTo(stack, builder.email).find(({ subject }) => subject.includes(words))
      expect(mail).toBeDefined()
      return mail
    })

  it('to start is mailed to the owner, and its cause is in their inbox', async () => {
    const world = await givenBuildersTrigger()
    await ok(world.admin.post(`/api/agents/${world.agent.id}/deploy`, { scope: 'self' }))

    const { cause } = await fireNext(world)

    const { text } = await mailAbout(world, 'Briefing')
    const { items } = await ok(world.builder.get('/api/notifications'))
    expect(items).toMatchObject([{ kind: 'failed', detail: cause.detail }])
    expect(text).toContain(`/triggers/${world.trigger.id}`)
    expect(JSON.stringify(await ok(world.admin.get('/api/audit')))).not.toContain('trigger.failed')
  })

  it('of the run is mailed to the owner, with a link to it', async () => {
    const world = await givenBuildersTrigger()
    await ok(world.builder.patch(world.trigger.path, { maxCostUsd: '0.000001' }))

    const { run } = await fireNext(world)

    expect((await mailAbout(world, 'failed')).text).toContain(`/runs/${run.id}`)
  })
})

it("is among a removed person's belongings, and reaches its heir paused and with no secret", async () => {
  const { tenant, admin, builder, trigger } = await givenBuildersTrigger(onWebhook())
  const heir = await givenPerson(stack, tenant, { role: 'builder' })
  const member = await givenPerson(stack, tenant)
  const transferTo = ({ id }) => admin.post(`${trigger.path}/transfer`, { ownerId: id })

  const left = await ok(admin.delete(`/api/people/${builder.id}`))
  expect(left.triggers).toEqual([{ id: trigger.id, name: 'Briefing', type: 'webhook' }])
  expect(await sendTo(trigger, trigger.secret)).toMatchObject(problem(403, 'access_revoked'))
  expect(await transferTo(member)).toMatchObject(problem(400, 'invalid_input'))

  expect(await ok(transferTo(heir))).toMatchObject({
    status: 'paused',
    owner: { id: heir.id, removed: false },
    webhook: { secretMadeAt: null },
  })
  await eventually(() => expect(mailsTo(stack, heir.email).at(-1).subject).toContain('now yours'))
  await ok(heir.post(`${trigger.path}/resume`))
  const { secret } = await ok(heir.post(`${trigger.path}/secret`, { keepPrevious: true }))

  expect(await sendTo(trigger, trigger.secret)).toMatchObject(problem(401, 'invalid_signature'))
  const { runId } = await ok(sendTo(trigger, secret))
  expect((await ended(heir, runId)).status).toBe('succeeded')
  expect((await ok(admin.get(`/api/people/${builder.id}/belongings`))).triggers).toEqual([])
})

it.each([
  ['people', (tenant) => givenPerson(stack, tenant, { role: 'builder' })],
  ['keys', (tenant) => tenant.as('builder')],
])('is not held up by the paused run of one of the %s who left', async (kind, givenBuilder) => {
  const tenant = await stack.givenTenant()
  const [leaver, heir] = [await givenBuilder(tenant), await tenant.as('admin')]
  const approver = { kind: 'role', role: 'admin' }
  const signOff = { id: 'sign_off', type: 'approval', approver, ...reading('work', 'task') }
  const trigger = await givenTrigger(leaver, await givenFlow(heir, inTurn(signOff)), hourly)
  const { run } = await trigger.runNow()
  const request = await nextRequest(heir)
  await ok(leaver.post(`/api/runs/${run.id}/pause`))

  await ok(heir.delete(`/api/${kind}/${leaver.id}`))

  await eventually(async () => {
    const { lastFiring } = await ok(heir.get(trigger.path))
    expect(lastFiring.run).toMatchObject({ status: 'failed', errorCode: 'access_revoked' })
    expect((await ok(heir.get(`/api/requests/${request.id}`))).status).toBe('withdrawn')
  })
  await ok(heir.post(`${trigger.path}/transfer`, { ownerId: heir.id }))
  expect((await ok(heir.post(`${trigger.path}/firings`))).outcome).toBe('started')
})

it('records each change in the audit log', async () => {
  const { admin, builder, trigger } = await givenBuildersTrigger(onWebhook())

  await ok(builder.patch(trigger.path, { name: 'Orders' }))
  for (const action of ['secret', 'pause', 'pause', 'resume']) {
    await ok(builder.post(`${trigger.path}/${action}`))
  }
  await ok(builder.delete(trigger.path))

  await eventually(async () => {
    const { items } = await ok(admin.get('/api/audit'))
    const types = items.map(({ type }) => type).filter((type) => type.startsWith('trigger.'))
    const changes = ['created', 'deleted', 'edited', 'paused', 'resumed', 'secret_rotated']
    expect(types.sort()).toEqual(changes.map((change) => `trigger.${change}`))
  })
})

describe('saving', () => {
  it('refuses a task that could not start, and names the field', async () => {
    const { owner } = await stack.givenTenant()
    const inputs = [{ name: 'count', type: 'integer', required: true }]
    const agent = await givenAgent(owner, 'Clerk', { inputs })
    const saving = (source, fields) => expect(givenTrigger(owner, agent, source, fields)).rejects

    await saving(hourly).toThrow('input.count: This is required')
    await saving(onWebhook({ count: 'n' }), { text: ' ' }).toThrow('text: Write the task')
    await saving(onWebhook({ size: 'n' })).toThrow('source.inputPaths.size: Clerk has no such')
    await saving(onWebhook({ count: 'a..b' })).toThrow('source.inputPaths.count: Give names')
  })

  it('refuses a stale edit, a change of type and an agent that the owner may not use', async () => {
    const { admin, builder, trigger } = await givenBuildersTrigger()
    const closed = await givenAgent(admin, 'Private')
    await ok(admin.post(`/api/agents/${closed.id}/deploy`, { scope: 'self' }))
    const edit = (body) => builder.patch(trigger.path, body)
    await ok(edit({ name: 'First', revision: 1 }))

    expect(await edit({ name: 'Late', revision: 1 })).toMatchObject(problem(409, 'stale_revision'))
    expect(await edit({ source: onWebhook() })).toMatchObject(problem(400, 'invalid_input'))
    expect(await edit({ agentId: closed.id })).toMatchObject(problem(403, 'forbidden'))
  })

  it('keeps a task that is too large for an item', async () => {
    const { builder, trigger } = await givenBuildersTrigger()
    const text = '語'.repeat(limits.instructionChars)

    await ok(builder.patch(trigger.path, { text }))

    expect((await trigger.read()).text === text).toBe(true)
  })

  it("stops at the tenant's limit, until one is deleted", async () => {
    const { tenant, builder, agent, trigger } = await givenBuildersTrigger()
    const { table } = stack.deps
    const nearlyFull = new UpdateCommand({
      TableName: table.getName(),
      Key: { pk: `T#${tenant.id}#TRIGGERS`, sk: 'COUNT' },
      UpdateExpression: 'ADD #count :more',
      ExpressionAttributeNames: { '#count': 'count' },
      ExpressionAttributeValues: { ':more': limits.triggersPerTenant - 2 },
    })
    await table.getDocumentClient().send(nearlyFull)
    const create = () => givenTrigger(builder, agent, onWebhook())

    await create()
    await expect(create()).rejects.toThrow('A tenant may have 500 triggers')
    await ok(builder.delete(trigger.path))
    await create()
  })
})

it("lists a builder's own from behind a full page of others'", async () => {
  givenPageSize(5)
  const { tenant, builder, agent, trigger } = await givenBuildersTrigger()
  const other = await findActor(stack.deps, tenant.id, (await tenant.as('builder')).id)
  const input = { name: 'More', agentId: agent.id, text: 'Go.', source: onWebhook() }
  for (let count = 0; count < limits.pageItems; count++) {
    await createTrigger(stack.deps, other, input)
  }

  expect((await ok(builder.get('/api/triggers'))).items).toMatchObject([{ id: trigger.id }])
})
