import { describe, expect, it } from 'vitest'
import { countedAtOnce } from '../../support/budgets.ts'
import { givenClock } from '../../support/clock.ts'
import { agentNode, givenFlow, inTurn } from '../../support/flows.ts'
import {
  aSkill,
  ended,
  eventually,
  givenAgent,
  givenThread,
  immediately,
  later,
  nameIn,
  ok,
  resultsIn,
  runToEnd,
} from '../../support/journeys.ts'
import { givenPackage } from '../../support/packages.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack({
  protocol: 'bedrock',
  clock: givenClock(),
  contextTokens: 8000,
  offering: { contextTokens: 8000, maxOutputTokens: 500, price: { input: '1', output: '0' } },
})
const { model, givenTenant } = stack

const call = (name: string, input: object) => ({ toolCalls: [{ name, input }] })
const load = (name = 'greeter', offset?: number) => call('load_skill', { name, offset })
const read = (path: string, offset?: number) =>
  call('read_skill_file', { name: 'greeter', path, offset })

/** The replies in turn, each with its cost in millionths of a dollar. */
function playInTurn(...replies: [reply: object, cost?: number][]) {
  const first = model.requests.length
  model.script(() => {
    const [reply, input = 100] = replies[model.requests.length - first - 1]
    return { ...reply, usage: { input, output: 0 } }
  })
  return () => model.requests.slice(first)
}

async function givenAgentWith(owner, packages, fields = {}) {
  const { id } = await givenAgent(owner, 'Host', fields)
  for (const skill of packages) await ok(owner.put(`/api/agents/${id}/pins/${skill.id}`, {}))
  return ok(owner.post(`/api/agents/${id}/deploy`, { scope: 'tenant' }))
}

const costsOf = async (owner) => {
  const { rows } = await ok(owner.get('/api/costs?groupBy=skill'))
  return Object.fromEntries(rows.map(({ key, costUsd }) => [key, costUsd]))
}
const figuresOf = async (owner, name = 'greeter') =>
  (await ok(owner.get(`/api/costs/skills/${name}`))).skill

describe('loading', () => {
  it('shows the name and description, then the instructions, then each file that is asked for', async () => {
    const { owner } = await givenTenant()
    const files = { 'ref/a.md': 'Bow.', 'logo.png': Buffer.from([0x89, 0]), 'scripts/x.py': 'x()' }
    const greeter = await givenPackage(owner, { more: 'allowed-tools: Bash\n' }, files)
    const agent = await givenAgentWith(owner, [greeter])
    const paths = ['./REF/a.md', 'logo.png', 'scripts/x.py', '../a.md']
    const seen = playInTurn(
      [load('other')],
      [load()],
      [{ toolCalls: paths.flatMap((path) => read(path).toolCalls) }],
      [{ text: 'Hello.' }],
    )

    expect(await runToEnd(owner, agent)).toMatchObject({ status: 'succeeded', children: [] })

    const [first, refused, loaded, last] = seen()
    expect(first.system).toContain('- greeter: Greets people.')
    expect(first.tools).toEqual(['load_skill', 'read_skill_file'])
    expect(JSON.stringify(refused.body)).not.toMatch(/Say hello|ref\/a\.md/)
    expect(refused.lastText).toContain('There is no skill other. You have: greeter.')
    expect(loaded.system).toBe(first.system)
    expect(loaded.lastText).toContain('<instructions>\nSay hello.\n</instructions>')
    expect(loaded.lastText).toMatch(
      /not run scripts\/x\.py \(Python\).*tools that you do not have: Bash/,
    )
    expect(loaded.lastText).toContain('- scripts/x.py (script, 3 bytes)')
    expect(loaded.lastText).not.toContain('Bow.')
    expect(resultsIn(last)).toMatchObject([
      { text: 'Bow.' },
      { text: expect.stringContaining('binary file of 2 bytes') },
      { text: 'x()' },
      { text: expect.stringContaining('has no file'), isError: true },
    ])
  })

  it('gives every byte of instructions that outgrow the context, and owns the condensing', async () => {
    const { owner } = await givenTenant()
    const body = `${'Règle 日本語.\n'.repeat(1500)}${'語'.repeat(5000)}`
    const agent = await givenAgentWith(owner, [await givenPackage(owner, { body })])
    let text = ''
    const usage = { input: 100, output: 0 }
    const first = model.requests.length
    model.script(({ system, lastText }) => {
      if (!system.startsWith('You are Host')) return { text: 'Notes.' }
      if (lastText === 'Go.') return { ...load(), usage }
      const [, page, offset] = /^(.*)\n\[(?:Bytes.* offset (\d+)|This is the end)\.\]$/s.exec(
        lastText,
      )
      text += page
      return offset ? load('greeter', Number(offset)) : { text: 'Read.' }
    })

    expect(await runToEnd(owner, agent)).toMatchObject({ output: 'Read.' })

    expect(text).toContain(`<instructions>\n${body}\n</instructions>`)
    const requests = model.requests.slice(first)
    expect(JSON.stringify(requests.at(-1).messages[0])).toContain('Notes.')
    expect(requests.at(-1).system).toContain('- greeter: Greets people.')
    expect((await costsOf(owner)).null).toBe('0.0001')
  })

  it('is left to a delegate only for the packages that its edge allows', async () => {
    const { owner } = await givenTenant()
    const packages = [await givenPackage(owner), await givenPackage(owner, { name: 'other' })]
    const host = await givenAgentWith(owner, packages)
    const delegates = [{ ...immediately(host), tools: ['skill__other'] }]
    const lead = await givenAgent(owner, 'Lead', { delegates })
    const done = [{ text: 'Done.' }]
    const seen = playInTurn([call(`delegate__${host.slug}`, { task: 'Go.' })], [load()], done, done)

    await runToEnd(owner, lead)

    const [, offered, refused] = seen()
    expect(offered.system).toContain('- other:')
    expect(offered.system).not.toContain('greeter')
    expect(resultsIn(refused)).toMatchObject([{ isError: true }])
  })
})

describe('typed inputs', () => {
  const more = `metadata:
  retinue-inputs: |
    - { name: guest, type: string, required: true }
`

  it('are fields of a delegation, and optional once the agent has other work', async () => {
    const { owner } = await givenTenant()
    const greeter = await givenPackage(owner, { more })
    const host = await givenAgentWith(owner, [greeter])
    const general = await givenAgentWith(owner, [greeter], { skills: [aSkill()] })
    const lead = await givenAgent(owner, 'Lead', { delegates: [host, general].map(immediately) })
    const done = [{ text: 'Done.' }]
    const seen = playInTurn(
      [call(`delegate__${host.slug}`, { task: 'Go.', guest: 'Ada' })],
      done,
      done,
    )

    await runToEnd(owner, lead)

    const schemas = seen()[0].body.toolConfig.tools.flatMap(
      (tool) => tool.toolSpec?.inputSchema.json ?? [],
    )
    expect(schemas).toMatchObject([
      { properties: { guest: { type: 'string' } }, required: ['task', 'guest'] },
      { properties: { guest: { type: 'string' } }, required: ['task'] },
    ])
    expect(seen()[1].lastText).toBe('Go.\n\nguest: Ada')
  })

  it('name the coordinators that a version with another required one would break', async () => {
    const { owner } = await givenTenant()
    const { id } = await givenPackage(owner)
    const host = await givenAgentWith(owner, [{ id }])
    await givenAgent(owner, 'Lead', { delegates: [immediately(host)] })
    await givenFlow(owner, inTurn(agentNode('greet', host)))
    await givenPackage(owner, { more })

    const upgrade = await ok(owner.get(`/api/skills/${id}/upgrade?agentId=${host.id}`))

    expect(upgrade.breakingChanges).toMatchObject([
      { kind: 'parameter_required', subject: 'guest' },
    ])
    expect(upgrade.brokenCallers.map(({ name }) => name).sort()).toEqual(['Lead', 'Pipeline'])
  })
})

describe('cost', () => {
  it('is owned from the load to the end of that turn, by the package loaded last', async () => {
    const { owner } = await givenTenant()
    const greeter = await givenPackage(owner, {}, { 'a.md': 'A' })
    const other = await givenPackage(owner, { name: 'other' })
    const thread = await givenThread(owner, await givenAgentWith(owner, [greeter, other]))
    playInTurn(
      [load(), 1],
      [load('other'), 20],
      [{ text: 'One.' }, 300],
      [{ text: 'Two.' }, 4000],
      [read('a.md'), 500],
      [{ text: 'Three.' }, 600],
    )

    for (const text of ['1', '2', '3']) await thread.say(text)

    expect(await costsOf(owner)).toEqual({ null: '0.004501', greeter: '0.00062', other: '0.0003' })
    expect(await figuresOf(owner)).toMatchObject({
      calls: 2,
      succeeded: 2,
      meanUsd: '0.00031',
      inclusiveUsd: '0.00092',
    })
  })

  it('is owned through a wait, a failure and a retry, with what its delegates spend', async () => {
    const { owner } = await givenTenant()
    const helper = await givenAgent(owner, 'Helper')
    const fields = { delegates: [later(helper)], skills: [aSkill()] }
    const agent = await givenAgentWith(owner, [await givenPackage(owner)], fields)
    const seen = playInTurn(
      [load(), 1],
      [call(`delegate__${helper.slug}`, { task: 'Help.' }), 10],
      [{ text: 'Helped.' }, 200],
      [call('skill__check_text', { text: 'A' }), 30],
      [{ text: 'Checked.' }, 5000],
      [{ status: 400 }],
      [{ text: 'Done.' }, 400],
    )

    const run = await runToEnd(owner, agent)
    expect(await figuresOf(owner)).toMatchObject({ calls: 1, failed: 1, costUsd: '0.00024' })
    await ok(owner.post(`/api/runs/${run.id}/retry`, {}))

    expect(await ended(owner, run.id)).toMatchObject({ status: 'succeeded', costUsd: '0.005641' })
    expect(nameIn(seen()[2])).toBe('Helper')
    expect(await costsOf(owner)).toEqual({
      null: '0.000001',
      greeter: '0.00064',
      'check.text': '0.005',
    })
    await eventually(async () =>
      expect(await figuresOf(owner)).toMatchObject({
        calls: 1,
        succeeded: 1,
        failed: 0,
        perSuccessUsd: '0.00064',
        inclusiveUsd: '0.00564',
      }),
    )
  })

  it("is held to the package's budget, which loading another does not dodge", async () => {
    const { owner } = await givenTenant()
    const packages = [await givenPackage(owner), await givenPackage(owner, { name: 'other' })]
    const thread = await givenThread(owner, await givenAgentWith(owner, packages))
    const budget = { scope: { kind: 'skill', id: 'greeter' }, limitUsd: '0.000001' }
    await ok(owner.post('/api/budgets', budget))
    await countedAtOnce(stack, owner)
    const seen = playInTurn([{ toolCalls: [...load().toolCalls, ...load('other').toolCalls] }])

    const events = await thread.say('Hi')

    expect(events.at(-1)).toMatchObject({ type: 'RUN_ERROR', code: 'budget_exceeded' })
    expect(seen()).toHaveLength(1)
  })
})
