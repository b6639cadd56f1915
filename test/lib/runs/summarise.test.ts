import { expect, it } from 'vitest'
import { givenThread, nameIn, ok } from '../../support/journeys.ts'
import { givenStack } from '../../support/stack.ts'

// The second model claims twice the context that its server has.
const { model, givenTenant } = await givenStack({
  contextTokens: 2000,
  offering: (entry) => [entry, { ...entry, id: 'boastful', contextTokens: 8000 }],
})

const filler = (words) => 'lorem ipsum '.repeat(words / 2)

// The summariser keeps every fact that it is shown, so a lost fact is one it was never shown.
model.script((request) => {
  if (nameIn(request)) return { text: 'Noted.' }
  return { text: [...new Set(request.lastText.match(/fact-\d+/g))].join(' ') }
})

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
