import { expect, it } from 'vitest'
import { ended, givenAgent, nameIn, ok } from '../../../support/journeys.ts'
import { decide, nextRequest, startRun } from '../../../support/runs.ts'
import { givenStack } from '../../../support/stack.ts'
import { agentNode, givenFlow, inTurn, reading } from './given-flow.ts'

const { model, givenTenant } = await givenStack()

it('runs', async () => {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  model.script((r) => ({ text: `${nameIn(r)}(${r.lastText})` }))
  const flow = await givenFlow(
    owner,
    inTurn(
      agentNode('a', writer),
      { id: 'ok', type: 'approval', ...reading('work', 'a') },
      agentNode('b', writer, 'ok'),
    ),
  )
  const id = await startRun(owner, flow)
  await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))
  expect((await ended(owner, id)).output).toBe('Writer(Writer(Go.))')
})
