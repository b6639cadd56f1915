import { describe, expect, it } from 'vitest'
import { agentNode, inTurn, reading } from '../../../support/flows.ts'
import { anAgent, critic, decides, fails, gives, play, writer } from './play.ts'

const echo = ({ key, text }) => gives(`${key.split('/')[0]}(${text})`)
const isYes = {
  id: 'check',
  type: 'condition',
  test: 'is_true',
  inputs: { subject: { from: 'task' } },
}

describe('the graph', () => {
  const diamond = {
    nodes: [
      {
        ...agentNode('end', writer),
        task: '{{a}}+{{b}}',
        inputs: { a: { from: 'a' }, b: { from: 'b' } },
      },
      agentNode('a', writer),
      agentNode('b', critic),
    ],
    edges: ['a', 'b'].map((from) => ({ from, to: 'end' })),
  }

  it('runs branches at once, and joins them when both have ended', () => {
    expect(play(diamond, () => undefined).keys).toEqual(['a/run', 'b/run'])
    expect(play(diamond, echo).result.output).toBe('end(a(Go.)+b(Go.))')
  })

  it('has even a join of any wait for every branch, so that the quickest cannot decide', () => {
    const [end, ...branches] = diamond.nodes
    const graph = { ...diamond, nodes: [{ ...end, join: 'any' }, ...branches] }

    const { statuses } = play(graph, (errand) =>
      errand.key === 'a/run' ? echo(errand) : undefined,
    )

    expect(statuses).toEqual({ a: 'succeeded', b: 'running', end: 'pending' })
  })

  it.each([
    ['Yes.', 'end(yes(Yes.))', { no: 'skipped', later: 'skipped' }],
    ['false', 'end(later(no(false)))', { yes: 'skipped' }],
  ])('skips the whole branch that %s rules out', (task, output, skipped) => {
    const nodes = [
      isYes,
      agentNode('yes', writer),
      agentNode('no', writer),
      agentNode('later', writer, 'no'),
      { ...agentNode('end', writer, ['yes', 'later']), join: 'any' },
    ]
    const edges = [
      { from: 'check', to: 'yes', on: 'true' },
      { from: 'check', to: 'no', on: 'false' },
      { from: 'no', to: 'later' },
      { from: 'yes', to: 'end' },
      { from: 'later', to: 'end' },
    ]

    expect(play({ nodes, edges }, echo, { task })).toMatchObject({
      result: { output },
      statuses: skipped,
    })
  })

  const withFallback = {
    nodes: [agentNode('first', writer), agentNode('spare', critic, 'error.first')],
    edges: [{ from: 'first', to: 'spare', on: 'failed' }],
    output: { from: ['first', 'spare'] },
  }
  const firstFails = (code) => (errand) => (errand.key === 'first/run' ? fails(code) : echo(errand))

  it('follows a failure edge with the cause', () => {
    expect(play(withFallback, echo).result.output).toBe('first(Go.)')
    expect(play(withFallback, firstFails('model_error')).result.output).toBe('spare(No.)')
  })

  it('stops where the money runs out, whatever its edges', () => {
    expect(play(withFallback, firstFails('budget_exceeded')).failure).toEqual({
      code: 'budget_exceeded',
      detail: 'First: No.',
      keys: ['first/run'],
    })
  })

  it('does not end on a condition or a pause when a node before them has an output', () => {
    const graph = inTurn(
      agentNode('draft', writer),
      { id: 'rest', type: 'wait', minutes: 1 },
      isYes,
    )
    const answer = (errand) => (errand.to === 'wait' ? gives(null) : echo(errand))

    expect(play(graph, answer, { task: 'yes' }).result.output).toBe('draft(yes)')
  })
})

describe('mapping', () => {
  it('leaves text as it was typed', () => {
    const task = "$& {{text}} $' {{other}}"
    expect(play(inTurn(agentNode('a', writer)), echo, { task }).sent.get('a/run').text).toBe(task)
  })

  it("gives a skill's typed fields typed values, and its text fields text", () => {
    const types = { count: 'integer', urgent: 'boolean', figure: 'string', list: 'document' }
    const parameters = Object.entries(types).map(([name, type]) => ({ name, type }))
    const agents = [anAgent('Writer', { namedSkills: [{ name: 'use', parameters }] })]
    const inputs = {
      count: { from: 'a.items.length' },
      urgent: { from: 'a.urgent', value: true },
      figure: { from: 'a.items.0' },
      list: { from: 'a.items' },
      absent: { from: ['a.constructor', 'a.nothing', 'a.items.9.deep'] },
    }
    const graph = inTurn(agentNode('a', writer), {
      id: 'b',
      type: 'skill',
      agentId: 'writer',
      skill: 'use',
      inputs,
    })

    const { sent } = play(graph, () => gives({ items: [0, 7], urgent: false, nothing: null }), {
      agents,
    })

    expect(sent.get('b/run').input).toEqual({
      count: 2,
      urgent: false,
      figure: '0',
      list: '- 0\n- 7',
    })
  })

  it("splits inputs between an agent's task and its typed inputs", () => {
    const agents = [anAgent('Writer', { inputs: [{ name: 'words', type: 'integer' }] })]
    const inputs = { topic: { from: 'input.topic' }, words: { value: 50 } }
    const graph = inTurn({ ...agentNode('a', writer), task: 'On {{topic}}.', inputs })

    const { sent } = play(graph, echo, { agents, input: { topic: 'tides' } })

    expect(sent.get('a/run')).toEqual({
      to: 'agent',
      agentId: 'writer',
      text: 'On tides.',
      input: { words: 50 },
    })
  })

  it('refuses a text that would outgrow a message, without building it', () => {
    const graph = inTurn({ ...agentNode('a', writer), task: '{{text}}'.repeat(6000) })

    const { failure, keys } = play(graph, echo, { task: 'x'.repeat(1_000_000) })

    expect([failure.code, keys]).toEqual(['too_large', []])
  })
})

describe('a condition', () => {
  const testing = (test, subject, operand) => {
    const inputs = { subject: { from: 'input.subject' }, operand: { from: 'input.operand' } }
    return play(inTurn({ ...isYes, test, inputs }), echo, { input: { subject, operand } })
  }

  it.each([
    ['is_true', '**No**', undefined, false],
    ['is_true', undefined, undefined, false],
    ['is_empty', ' \n', undefined, true],
    ['is_empty', [], undefined, true],
    ['is_empty', 0, undefined, false],
    ['equals', ' High\n', 'high', true],
    ['equals', '3.0', 3, true],
    ['equals', undefined, 0, false],
    ['equals', true, 'true', true],
    ['equals', '007', '7', false],
    ['contains', 'Refund due', 'REFUND', true],
    ['contains', ['refunded'], 'refund', false],
    ['contains', 'Anything', undefined, false],
    ['greater_than', '10', 9, true],
    ['less_than', 9, 9, false],
  ])('finds %s of %j and %j to be %s', (test, subject, operand, output) => {
    expect(testing(test, subject, operand).result.output).toBe(output)
  })

  it.each([
    ['is_true', 'Yes and no'],
    ['greater_than', 'About ten'],
  ])('fails rather than guess at %s of %j', (test, subject) => {
    expect(testing(test, subject, 1).failure.detail).toContain(`was given "${subject}"`)
  })
})

describe('an approval', () => {
  const review = { id: 'review', type: 'approval', ...reading('work', 'task') }

  it('can be sent back only as often as it allows', () => {
    const answer = (errand) => {
      if (errand.to === 'agent') return gives(`Draft by ${errand.key}`)
      return decides(errand.question.maySendBack ? 'send_back' : 'approve', errand.text, 'Shorter.')
    }

    const { result, sent } = play(
      inTurn({ ...review, reviserId: 'writer', maxRevisions: 2 }),
      answer,
    )

    expect(result.output).toBe('Draft by review/revise-2')
    expect(sent.get('review/revise-2').text).toMatch(/Draft by review\/revise-1.*Shorter\./s)
  })

  it.each([
    ['rejected', decides('reject'), 'rejected'],
    ['timed_out', fails('timed_out'), 'timed_out'],
    ['failed', decides('reject'), 'rejected'],
  ])('takes its %s edge, and without one fails the flow', (on, outcome, code) => {
    const answer = (errand) => (errand.to === 'person' ? outcome : echo(errand))
    const graph = inTurn(review, agentNode('next', writer))
    const edges = [{ from: 'review', to: 'next', on }]

    expect(play({ ...graph, edges }, answer).result.output).toBe('next(Go.)')
    expect(play(graph, answer).failure).toMatchObject({ code, keys: ['review/ask-1'] })
  })

  it('asks nobody to approve nothing', () => {
    expect(play(inTurn(review), echo, { task: ' ' })).toMatchObject({
      keys: [],
      failure: { code: 'invalid_input' },
    })
  })
})
