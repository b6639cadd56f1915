import { expect, it } from 'vitest'
import { aSkill, ended, givenAgent, givenGate, nameIn } from '../support/journeys.ts'
import { startRun } from '../support/runs.ts'
import { givenStack } from '../support/stack.ts'
import { meterTable } from './meter-table.ts'
import { steps } from './sizes.ts'

let lastGeneration = 0
const { deps, model, givenTenant } = await givenStack({
  offering: { contextTokens: 100_000, maxOutputTokens: 8000 },
  interceptTask({ execution }, deliver) {
    lastGeneration = Math.max(lastGeneration, execution.generation)
    return deliver()
  },
})

it(`makes ${steps} model calls in one run, over several executions, at a steady cost for each`, async () => {
  // A hundred children take it past one execution. The other calls lack their argument, and are answered at once.
  const childEvery = steps / 100
  const { owner } = await givenTenant()
  const lead = await givenAgent(owner, 'Lead', { skills: [aSkill()], maxSteps: steps })
  const done = givenGate()
  const meter = meterTable(deps)
  let step = 0
  model.script((request) => {
    model.requests.length = 0
    if (nameIn(request) !== 'Lead') return { text: 'Fine.' }
    meter.mark()
    if (++step === steps) {
      done.open()
      return { text: 'All done.' }
    }
    const input = step % childEvery === 0 ? { text: `${step}` } : { step }
    return { toolCalls: [{ name: 'skill__check_text', input }] }
  })

  const runId = await startRun(owner, lead)
  await done.opened

  expect((await ended(owner, runId)).output).toBe('All done.')
  expect(step).toBe(steps)
  expect(lastGeneration).toBeGreaterThan(1)
  meter.expectSteady('A step')
}, 900_000)
