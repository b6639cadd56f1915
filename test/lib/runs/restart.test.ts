import { expect, it } from 'vitest'
import { givenHostProcess } from '../../support/host-process.ts'
import {
  delegateTo,
  ended,
  eventually,
  givenAgent,
  givenGate,
  givenThread,
  later,
  nameIn,
  ok,
  readUntil,
  resultsIn,
} from '../../support/journeys.ts'
import { givenPackage, unzipped } from '../../support/packages.ts'

it('keeps every acknowledged message and finishes deferred work after kill -9', async () => {
  const { model, start } = await givenHostProcess()
  const before = await start()
  const { owner } = await before.givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const lead = await givenAgent(owner, 'Lead', { delegates: [later(writer)] })
  const restarted = givenGate()
  let stuckCalls = 0
  model.script(async (request) => {
    const isSlow = nameIn(request) === 'Writer' || request.lastText === 'Slow question'
    if (isSlow) {
      stuckCalls++
      await restarted.opened
    }
    if (request.lastText === 'Go.' && resultsIn(request).length === 0) return delegateTo(writer)
    return { text: nameIn(request) === 'Writer' ? 'The draft.' : `Re: ${request.lastText}` }
  })

  const run = await ok(owner.post('/api/runs', { agentId: lead.id, text: 'Go.' }))
  const thread = await givenThread(owner, lead)
  await thread.say('Go.')
  for (const text of ['Slow question', 'Waiting question']) {
    await readUntil(owner.stream(thread.path, { text }), 'RUN_STARTED')
  }
  await eventually(() => expect(stuckCalls).toBe(3))
  await before.kill('SIGKILL')
  restarted.open()
  const after = (await start()).client(owner.apiKey)

  expect(await ended(after, run.id)).toMatchObject({
    status: 'succeeded',
    output: 'Re: The draft.',
  })
  await eventually(async () => {
    const { items } = await ok(after.get(thread.path))
    expect(items.slice(2)).toMatchObject([
      { text: 'Slow question' },
      { text: 'Re: Slow question' },
      { text: 'Waiting question' },
      { text: 'Re: Waiting question' },
      { report: { text: 'The draft.' } },
    ])
  })
  const { totalUsd, rows } = await ok(after.get('/api/costs'))
  expect(Number(rows[0].estimatedUsd)).toBeGreaterThan(0)
  expect(await ok(after.get('/api/budgets/tenant'))).toMatchObject({
    spentUsd: totalUsd,
    heldUsd: '0',
  })
}, 120_000)

// The built command also shows that the catalogue and the lazily loaded libraries survive bundling.
it('goes on booking a run to the package that it loaded before kill -9', async () => {
  const { model, start } = await givenHostProcess()
  const before = await start()
  const { owner } = await before.givenTenant()
  const { id } = await givenPackage(owner)
  const agent = await ok(owner.post(`/api/skills/${id}/package/agents`, {}))
  const restarted = givenGate()
  const usage = { input: 100, output: 0 }
  model.script(async ({ lastText }) => {
    const load = { name: 'load_skill', input: { name: 'greeter' } }
    if (lastText === 'Go.') return { toolCalls: [load], usage }
    await restarted.opened
    return { text: 'Hello.', usage }
  })

  const run = await ok(owner.post('/api/runs', { agentId: agent.id, text: 'Go.' }))
  await eventually(() => expect(model.requests).toHaveLength(2))
  await before.kill('SIGKILL')
  restarted.open()
  const after = (await start()).client(owner.apiKey)

  expect(await ended(after, run.id)).toMatchObject({ output: 'Hello.' })
  expect(await ok(after.get('/api/costs/skills'))).toMatchObject({
    noSkillUsd: '0.0003',
    skills: [{ name: 'greeter', calls: 1, succeeded: 1 }],
  })
  const shipped = await after.download('/api/skills/skl_code_review/export')
  expect(unzipped(shipped.body)['code-review/SKILL.md']).toContain('retinue-variables')
})
