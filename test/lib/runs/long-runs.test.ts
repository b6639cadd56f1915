import { expect, it } from 'vitest'
import { limits } from '../../../lib/kernel/index.ts'
import { aSkill, givenAgent, nameIn, resultsIn, runToEnd } from '../../support/journeys.ts'
import { requestsFrom } from '../../support/runs.ts'
import { givenStack } from '../../support/stack.ts'

const { model, givenTenant } = await givenStack({ protocol: 'bedrock', contextTokens: 8000 })

const check = (text: string) => ({ toolCalls: [{ name: 'skill__check_text', input: { text } }] })

async function givenChecker(fields = {}) {
  const { owner } = await givenTenant()
  const lead = await givenAgent(owner, 'Lead', { skills: [aSkill()], ...fields })
  return { owner, lead, from: requestsFrom(model) }
}

it('stops a run at its cap on steps', async () => {
  const { owner, lead, from } = await givenChecker({ maxSteps: 5 })
  let round = 0
  model.script((request) => (nameIn(request) ? check(`${round++}`) : { text: 'Fine.' }))

  expect((await runToEnd(owner, lead)).error.code).toBe('step_limit')
  expect(from('Lead')).toHaveLength(5)
})

it.each([
  ['one call', ['a']],
  ['two calls in turn', ['a', 'b']],
])('stops a model that repeats %s, and says why', async (_, texts) => {
  const { owner, lead } = await givenChecker()
  let round = 0
  model.script((request) =>
    nameIn(request) ? check(texts[round++ % texts.length]) : { text: 'Fine.' },
  )

  const { error, children } = await runToEnd(owner, lead)

  expect(error).toEqual({
    code: 'repetition',
    detail: expect.stringContaining('skill__check_text'),
  })
  expect(children).toHaveLength(limits.repeatsOfACall * texts.length)
})

it('stops a model that repeats a call which cannot be read', async () => {
  const { owner, lead } = await givenChecker()
  model.script(() => ({
    toolCalls: [{ id: 'same', name: 'skill__check_text', input: 'not json' }],
  }))

  expect((await runToEnd(owner, lead)).error.code).toBe('repetition')
})

it('condenses its own older rounds when they outgrow the context, and keeps its task', async () => {
  const { owner, lead, from } = await givenChecker()
  let round = 0
  model.script((request) => {
    if (request.system.includes('keep the memory')) return { text: 'Many checks passed.' }
    if (!nameIn(request)) return { text: `${request.lastText}. ${'Fine. '.repeat(500)}` }
    return round < 12 ? check(`${round++}`) : { text: 'All done.' }
  })

  const run = await runToEnd(owner, lead, 'Check everything.')

  expect(run).toMatchObject({ output: 'All done.', children: { length: 12 } })
  const last = from('Lead').at(-1)
  expect(last.messages[0].text).toMatch(/^Check everything\.[\s\S]*Many checks passed\./)
  expect(resultsIn(last)[0].text).toMatch(/^Check 11\./)
  expect(resultsIn(last)[0].text).not.toContain('Cut short')
})
