import { expect, it } from 'vitest'
import {
  ended,
  eventually,
  givenAgent,
  givenThread,
  nameIn,
  ok,
  resultsIn,
} from '../../support/journeys.ts'
import { decide, nextRequest, requestsFrom, taskFor } from '../../support/runs.ts'
import { givenStack } from '../../support/stack.ts'

const { model, givenTenant } = await givenStack()

/** The host's model reaches for the specialist at every message, in that message's words. */
async function givenChat(fields = { offersSpecialists: true }) {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const host = await givenAgent(owner, 'Host', fields)
  model.script((request) => {
    const { lastText } = request
    if (nameIn(request) === 'Writer') return { text: `Wrote: ${lastText}` }
    const isPlain = resultsIn(request).length > 0 || /<report>|Thanks/.test(lastText)
    return isPlain ? { text: lastText } : { toolCalls: [taskFor(writer, lastText)] }
  })
  return { owner, thread: await givenThread(owner, host), from: requestsFrom(model) }
}

const reportsIn = async (thread) =>
  (await thread.messages()).flatMap(({ report }) => report?.text ?? [])

it('offers no specialist unless the agent is set to', async () => {
  const { thread, from } = await givenChat({})
  model.script()

  await thread.say('A poem.')

  expect(from('Host')[0].tools).toEqual([])
})

it('starts a specialist only once the person agrees, and reports in the thread', async () => {
  const { owner, thread, from } = await givenChat()
  await thread.say('A poem.')
  const offer = await nextRequest(owner)
  expect(offer).toMatchObject({ asks: 'offer', title: 'Hand this to Writer?', text: 'A poem.' })
  await thread.say('Thanks.')
  expect(from('Writer')).toEqual([])

  await ok(decide(owner, offer, { action: 'approve' }))

  await eventually(async () => expect(await reportsIn(thread)).toEqual(['Wrote: A poem.']))
})

it('takes agreement in words, for the task that the person saw', async () => {
  const { owner, thread, from } = await givenChat()
  await thread.say('A poem.')
  await nextRequest(owner)

  await thread.say('Yes.')

  await eventually(async () => expect(await reportsIn(thread)).toEqual(['Wrote: A poem.']))
  expect(from('Writer')).toHaveLength(1)
})

it('says no more about an offer that was declined', async () => {
  const { owner, thread, from } = await givenChat()
  await thread.say('A poem.')

  await ok(decide(owner, await nextRequest(owner), { action: 'reject' }))

  const [{ runId }] = (await thread.messages()).at(-1).activities
  expect((await ended(owner, runId)).status).toBe('cancelled')
  expect(await reportsIn(thread)).toEqual([])
  expect(from('Writer')).toEqual([])
})
