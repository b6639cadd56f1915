import { beforeEach, expect, it } from 'vitest'
import {
  delegateTo,
  eventually,
  givenAgent,
  givenThread,
  immediately,
  later,
  nameIn,
  ok,
  resultsIn,
} from '../../support/journeys.ts'
import { givenStack } from '../../support/stack.ts'

// The second model claims twice the context that its server has.
const { model, givenTenant } = await givenStack({
  contextTokens: 2000,
  offering: (entry) => [
    entry,
    { ...entry, id: 'boastful', contextTokens: 8000, maxOutputTokens: 2000 },
  ],
})

const filler = (words) => 'lorem ipsum '.repeat(words / 2)

// The summariser keeps every fact that it is shown, so a lost fact is one it was never shown.
const noting = (request) => {
  if (nameIn(request)) return { text: 'Noted.' }
  return { text: [...new Set(request.lastText.match(/fact-\d+/g))].join(' ') }
}
beforeEach(() => model.script(noting))

const factsSent = () => JSON.stringify(model.requests.at(-1).messages).match(/fact-\d+/g)

async function tellFacts(thread, count, words) {
  const facts = Array.from({ length: count }, (_, index) => `fact-${index}`)
  for (const fact of facts) {
    const events = await thread.say(`${fact} ${filler(words)}`)
    expect(events.at(-1).type).toBe('RUN_FINISHED')
  }
  return facts
}

it('carries a thread past the context, and shows the model every fact exactly once', async () => {
  const { owner } = await givenTenant()
  const thread = await givenThread(owner)

  const facts = await tellFacts(thread, 25, 150)

  expect(model.requests.at(-1).messages[0].text).toContain('<earlier_conversation>')
  expect(factsSent()).toEqual(facts)
  expect(await thread.messages()).toHaveLength(50)
  const { totalUsd } = await ok(owner.get('/api/costs'))
  expect((await ok(owner.get('/api/budgets/tenant'))).spentUsd).toBe(totalUsd)
})

it('forgets summarised turns that an edit replaces', async () => {
  const thread = await givenThread((await givenTenant()).owner)
  await tellFacts(thread, 15, 150)

  await thread.say('fact-99', { replaceTurn: 3 })

  expect(factsSent()).toEqual(['fact-0', 'fact-1', 'fact-99'])
})

it('summarises when the provider says that the prompt is too long', async () => {
  const { owner } = await givenTenant()
  const agent = await ok(
    owner.post('/api/agents', { name: 'B', instructions: 'Help.', model: 'boastful' }),
  )
  await ok(owner.post(`/api/agents/${agent.id}/deploy`, { scope: 'tenant' }))

  const facts = await tellFacts(await givenThread(owner, agent), 15, 150)

  expect(factsSent()).toEqual(facts)
})

it('refuses one message that could never fit, before storing or spending', async () => {
  const { owner } = await givenTenant()
  const thread = await givenThread(owner)

  const { status, body } = await owner.post(thread.path, { text: filler(4000) })

  expect([status, body.code]).toEqual([413, 'context_exceeded'])
  expect(await thread.messages()).toEqual([])
})

it('pays for no summary when even that would not make a message fit', async () => {
  const thread = await givenThread((await givenTenant()).owner)
  await tellFacts(thread, 4, 150)
  const callsBefore = model.requests.length

  const events = await thread.say(filler(620))

  expect(events.at(-1).code).toBe('context_exceeded')
  expect(model.requests).toHaveLength(callsBefore)
})

it('shares the context between results too long for it, and marks each cut', async () => {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const lead = await givenAgent(owner, 'Lead', { delegates: [immediately(writer)] })
  model.script((request) => {
    if (nameIn(request) === 'Writer') return { text: '語'.repeat(600) }
    return resultsIn(request).length ? { text: 'All in.' } : delegateTo(...Array(5).fill(writer))
  })

  const events = await (await givenThread(owner, lead)).say('Go.')

  expect(events.at(-1).type).toBe('RUN_FINISHED')
  const cut = expect.stringMatching(/^語+\n\[Cut short/)
  expect(resultsIn(model.requests.at(-1))).toMatchObject(Array(5).fill({ text: cut }))
})

it('shows people the whole of a report that the model can read only the start of', async () => {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer', { model: 'boastful' })
  const lead = await givenAgent(owner, 'Lead', { delegates: [later(writer)] })
  const draft = filler(1200).trim()
  model.script((request) => {
    if (nameIn(request) === 'Writer') return { text: draft }
    return request.lastText === 'Go.' ? delegateTo(writer) : { text: 'Noted.' }
  })
  const thread = await givenThread(owner, lead)

  await thread.say('Go.')

  await eventually(async () => {
    const reported = { status: 'succeeded', report: { text: draft } }
    expect((await thread.messages()).at(-1)).toMatchObject(reported)
  })
})
