import { describe, expect, it } from 'vitest'
import { findDeployedAgent, putDeployment } from '../../../../lib/agents/deployments/store.ts'
import { transact } from '../../../../lib/aws/index.ts'
import { deploy, givenFlow, inTurn } from '../../../support/flows.ts'
import {
  aSkill,
  ended,
  givenAgent,
  givenThread,
  immediately,
  nameIn,
  ok,
  resultsIn,
  runToEnd,
} from '../../../support/journeys.ts'
import { givenPerson, problem } from '../../../support/people.ts'
import { givenStack } from '../../../support/stack.ts'
import { givenTrigger, onWebhook } from '../../../support/triggers.ts'

const stack = await givenStack()
const { deps, model, givenTenant } = stack

const input = { text: 'this' }
const assign = (client, { id }, ...assignments) =>
  client.put(`/api/agents/${id}/assignments`, { assignments })
const invoke = (client, { id }) =>
  client.post(`/api/agents/${id}/skills/check.text/invoke`, { input })
const lastRequestOf = (name: string) =>
  model.requests.findLast((request) => nameIn(request) === name)

/** An agent with a skill of each kind. `switchOff` takes them all from `limited`, and from nobody else. */
async function givenChecker() {
  model.script()
  const tenant = await givenTenant()
  const { owner } = tenant
  const limited = await tenant.as('builder')
  const { id } = await givenAgent(owner, 'Checker', { skills: [aSkill()] })
  for (const kind of ['guidance', 'package']) {
    const { items } = await ok(owner.get(`/api/skill-library?kind=${kind}`))
    await ok(owner.put(`/api/agents/${id}/pins/${items[0].id}`, {}))
  }
  const agent = await deploy(owner, { id })
  const disabledSkills = agent.skills.map(({ name }) => name)
  const switchOff = () =>
    ok(
      assign(
        owner,
        agent,
        { scope: 'tenant' },
        { scope: 'users', userIds: [limited.id], disabledSkills },
      ),
    )
  return { owner, limited, agent, switchOff }
}

function expectSkillsIn(request, present: boolean) {
  expect(request.tools.includes('skill__check_text')).toBe(present)
  expect(request.system.includes('## Skill:')).toBe(present)
  expect(request.tools.includes('load_skill')).toBe(present)
  expect(request.system.includes('load_skill')).toBe(present)
}

describe('a skill that is switched off', () => {
  it('is not listed, invoked, run in a chat or shown to the model, and is for others', async () => {
    const { owner, limited, agent, switchOff } = await givenChecker()
    expect((await switchOff()).version).toBe(agent.version)
    const thread = await givenThread(limited, agent)

    expect((await ok(limited.get(`/api/agents/${agent.id}/skills?of=deployed`))).items).toEqual([])
    expect(JSON.stringify(await ok(limited.get('/api/skills')))).not.toContain('check.text')
    expect(await invoke(limited, agent)).toMatchObject({
      status: 403,
      body: { detail: expect.stringContaining('switched off') },
    })
    expect(
      (await limited.post(thread.path, { skill: { agentId: agent.id, name: 'check.text', input } }))
        .status,
    ).toBe(403)
    await thread.say('Hello')
    expectSkillsIn(lastRequestOf('Checker'), false)
    await runToEnd(limited, agent)
    expectSkillsIn(lastRequestOf('Checker'), false)

    await ok(invoke(owner, agent))
    await runToEnd(owner, agent)
    expectSkillsIn(lastRequestOf('Checker'), true)
  })

  it('is not reached through a coordinator, whoever deployed that', async () => {
    const { owner, limited, agent, switchOff } = await givenChecker()
    await switchOff()
    const delegates = [{ ...immediately(agent), skills: ['check.text'] }]
    const lead = await givenAgent(limited, 'Lead', { delegates })
    const named = 'delegate__checker__check_text'
    const toolCalls = [
      { name: named, input },
      { name: 'delegate__checker', input: { task: 'Go.' } },
    ]
    model.script((request) =>
      nameIn(request) === 'Lead' && request.messages.length === 1
        ? { toolCalls }
        : { text: 'Done.' },
    )

    expect((await runToEnd(limited, lead)).children).toHaveLength(1)
    expect(lastRequestOf('Lead').tools).toEqual(['delegate__checker'])
    expect(JSON.stringify(resultsIn(lastRequestOf('Lead')))).toContain('switched off')
    expectSkillsIn(lastRequestOf('Checker'), false)

    expect((await runToEnd(owner, lead)).children).toHaveLength(2)
    expect(lastRequestOf('Lead').tools).toContain(named)
  })

  it('fails a flow’s node, and is missing from a trigger’s run', async () => {
    const { owner, limited, agent, switchOff } = await givenChecker()
    const node = { id: 'check', type: 'skill', agentId: agent.id, skill: 'check.text' }
    const flow = await givenFlow(owner, inTurn({ ...node, inputs: { text: { from: 'task' } } }))
    const trigger = await givenTrigger(limited, agent, onWebhook())
    await switchOff()

    expect(await runToEnd(limited, flow)).toMatchObject({
      status: 'failed',
      error: { code: 'forbidden' },
    })
    expect((await runToEnd(owner, flow)).status).toBe('succeeded')
    await ended(limited, (await trigger.runNow()).run.id)
    expectSkillsIn(lastRequestOf('Checker'), false)
  })

  it('is gone from a run under way at its next call', async () => {
    const { limited, agent, switchOff } = await givenChecker()
    const before = model.requests.length
    model.script(async ({ messages }) => {
      if (messages.length > 1) return { text: 'Done.' }
      await switchOff()
      const load = { name: 'load_skill', input: { name: agent.skills.at(-1).name } }
      return { toolCalls: [{ name: 'skill__check_text', input }, load] }
    })

    const run = await runToEnd(limited, agent)

    const [first, second] = model.requests.slice(before).filter((request) => nameIn(request))
    expectSkillsIn(first, true)
    expectSkillsIn(second, false)
    expect(JSON.stringify(second.messages).match(/There is no tool/g)).toHaveLength(2)
    expect(run).toMatchObject({ status: 'succeeded', children: [] })
  })

  it('stays off through a deployment and a withdrawal, until one says otherwise', async () => {
    const { owner, limited, agent, switchOff } = await givenChecker()
    const path = `/api/agents/${agent.id}`
    const statusAfter = async (body) =>
      (await ok(owner.post(`${path}/deploy`, body))) && (await invoke(limited, agent)).status
    const justThem = { scope: 'users', userIds: [limited.id] }
    await switchOff()

    expect(await statusAfter({ scope: 'current' })).toBe(403)
    expect(await statusAfter({ scope: 'tenant' })).toBe(403)
    await ok(owner.post(`${path}/withdraw`))
    expect((await owner.post(`${path}/deploy`, { scope: 'current' })).status).toBe(422)
    expect(await statusAfter(justThem)).toBe(403)
    expect(await statusAfter({ ...justThem, disabledSkills: [] })).toBe(200)
    expect(
      (await owner.post(`${path}/deploy`, { scope: 'tenant', disabledSkills: ['absent'] })).status,
    ).toBe(422)
  })
})

describe('assignments', () => {
  it('refuses what is not there, a second one for the same people, and a stale revision', async () => {
    const { owner, agent } = await givenChecker()
    const [chat] = (await ok(owner.get('/api/agents'))).items
    const everyone = { scope: 'tenant' }

    const { body } = await assign(owner, agent, everyone, everyone, {
      scope: 'team',
      teamId: 'team_absent',
      disabledSkills: ['absent'],
    })
    expect(body.detail).toMatch(/1\.scope: .*2\.teamId: .*2\.disabledSkills: /)
    expect((await assign(owner, agent)).status).toBe(400)
    expect((await assign(owner, chat, { scope: 'self' })).body.detail).toContain('serves everyone')
    expect(
      await owner.put(`/api/agents/${agent.id}/assignments`, {
        assignments: [everyone],
        revision: 1,
      }),
    ).toMatchObject(problem(409, 'stale_revision'))
  })

  it('lets an admin give a shipped agent to one team without a skill, and it still follows releases', async () => {
    const tenant = await givenTenant()
    const { owner } = tenant
    const team = await ok(owner.post('/api/teams', { name: 'Legal' }))
    const [inTeam, builder] = [
      await givenPerson(stack, tenant, { teamIds: [team.id] }),
      await tenant.as('builder'),
    ]
    const agentsOf = async (client) => (await ok(client.get('/api/agents'))).items
    const writer = (await agentsOf(owner)).find(({ name }) => name === 'Writer Agent')
    const assignment = { scope: 'team', teamId: team.id, disabledSkills: ['write.social'] }

    expect((await assign(builder, writer, assignment)).status).toBe(403)
    await ok(assign(owner, writer, assignment))
    // As an earlier release would have stored it.
    const stored = await findDeployedAgent(deps, tenant.id, writer.id)
    const definition = { ...stored.definition, skills: [] }
    await transact(await putDeployment(deps, tenant.id, { ...stored, definition }))

    const { items } = await ok(inTeam.get(`/api/agents/${writer.id}/skills`))
    expect(items.map(({ name }) => name)).toContain('write.feature')
    expect(items.map(({ name }) => name)).not.toContain('write.social')
    expect((await agentsOf(builder)).map(({ id }) => id)).not.toContain(writer.id)
    expect((await owner.patch(`/api/agents/${writer.id}`, { name: 'Ours' })).status).toBe(403)
  })
})
