import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Flow } from '../../../../lib/agents/index.ts'
import { breakingChanges } from '../../../../lib/agents/upgrades/breaking-changes.ts'
import {
  reasonsToBreakEdge,
  reasonsToBreakFlow,
} from '../../../../lib/agents/upgrades/reasons-to-break.ts'
import { readArguments } from '../../../../lib/skills/index.ts'
import { inTurn } from '../../../support/flows.ts'

const operation = (fields = {}) => ({
  ...{ name: 'rate', invocableBy: 'both', parameters: [], output: { type: 'text' } },
  ...fields,
})
const taking = (...parameters) => operation({ parameters })
const giving = (properties, required = Object.keys(properties)) =>
  operation({ output: { type: 'structured', schema: { properties, required } } })
const kindsOf = (before, after) =>
  breakingChanges(before, after).map(({ kind, subject }) => `${kind} ${subject}`.trim())

const text = { type: 'string' }
const tone = { name: 'tone', type: 'enum', values: ['warm', 'dry'] }

describe('parameters', () => {
  const valuesOf = ({ type, values }) =>
    ({ string: ['any'], document: ['any', { text: 'any' }], integer: [7], boolean: [true] })[
      type
    ] ?? values

  const parameter = fc
    .record({
      name: fc.constantFrom('a', 'b'),
      type: fc.constantFrom('string', 'document', 'integer', 'boolean', 'enum'),
      values: fc.subarray(['x', 'y'], { minLength: 1 }),
      required: fc.boolean(),
      hasDefault: fc.boolean(),
    })
    .map(({ hasDefault, ...rest }) => ({ ...rest, default: hasDefault ? valuesOf(rest)[0] : null }))
  const skill = fc
    .uniqueArray(parameter, { selector: ({ name }) => name })
    .map((parameters) => operation({ parameters }))

  /** Each way of giving or leaving out each parameter. */
  const inputsOf = ({ parameters }) =>
    parameters.reduce(
      (inputs, one) =>
        inputs.flatMap((input) => [
          input,
          ...valuesOf(one).map((value) => ({ ...input, [one.name]: value })),
        ]),
      [{}],
    )

  function accepts(version, input) {
    try {
      return Boolean(readArguments(version, input))
    } catch {
      return false
    }
  }

  it('finds a change exactly when the engine would refuse an input that it took before', () => {
    const isExact = (before, after) => {
      const isRefused = (input) => accepts(before, input) && !accepts(after, input)
      return inputsOf(before).some(isRefused) === breakingChanges(before, after).length > 0
    }
    fc.assert(fc.property(skill, skill, isExact), { seed: 1, numRuns: 150 })
  })

  it('names each kind of change', () => {
    const before = taking(tone, { name: 'limit', type: 'integer' }, { name: 'note', ...text })
    const after = taking(
      { ...tone, values: ['warm', 'curt'] },
      { name: 'limit', ...text, required: true },
    )

    expect(kindsOf(before, { ...after, invocableBy: 'user' })).toEqual([
      'value_dropped tone',
      'parameter_retyped limit',
      'parameter_removed note',
      'parameter_required limit',
      'not_for_agents',
    ])
  })
})

describe('output', () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.record({ type: fc.constantFrom('string', 'integer', 'number', 'boolean') }),
      fc.record({ type: fc.constant('array'), items: tie('schema') }),
      fc
        .dictionary(fc.constantFrom('a', 'b'), tie('schema'))
        .map((properties) => ({ type: 'object', properties, required: Object.keys(properties) })),
    ),
  }))

  it('takes an added field for harmless, and its removal for the one change', () => {
    const check = fc.property(schema, schema, (kept, added) => {
      expect(kindsOf(giving({ kept }), giving({ kept, added }))).toEqual([])
      expect(kindsOf(giving({ kept, added }), giving({ kept }))).toEqual(['field_removed added'])
    })
    fc.assert(check, { seed: 1, numRuns: 50 })
  })

  it('names each kind of change, in lists and behind references too', () => {
    const risksOf = (level) => ({ type: 'array', items: { properties: { level } } })
    const before = giving({ score: { type: 'number' }, why: text, risks: risksOf(text) })
    const after = giving({ score: { type: 'integer' }, why: text, risks: { $ref: '#/$defs/r' } }, [
      'score',
      'risks',
    ])
    after.output.schema.$defs = { r: risksOf({ type: 'integer' }) }

    expect(kindsOf(before, after)).toEqual(['field_optional why', 'field_retyped risks.*.level'])
    expect(kindsOf(before, operation())).toEqual(['output_retyped'])
  })

  it('comes to an end on a schema that refers to itself', () => {
    const names = Array.from({ length: 8 }, (_, index) => `part${index}`)
    const tree = giving(Object.fromEntries(names.map((name) => [name, { $ref: '#' }])))

    expect(kindsOf(tree, tree)).toEqual([])
  })
})

describe('a coordinator', () => {
  const swap = {
    agentId: 'agt_1',
    before: taking(tone),
    after: taking({ ...tone, values: ['warm'] }),
  }
  const reasonsFor = (edge, change = swap) =>
    reasonsToBreakEdge({ parameters: {}, ...edge }, change)

  it('breaks on a dropped value that it fixes or that its model may choose', () => {
    expect(reasonsFor({ parameters: { tone: 'dry' } })).toEqual([expect.stringContaining('“dry”')])
    expect(reasonsFor({})).toHaveLength(1)
  })

  it('is not broken by what it does not touch', () => {
    expect(reasonsFor({ parameters: { tone: 'warm' } })).toEqual([])
    expect(reasonsFor({}, { ...swap, before: giving({ a: text }), after: operation() })).toEqual([])
  })
})

describe('a flow', () => {
  const before = { ...giving({ score: text, why: text }), parameters: [tone] }

  function reasonsFor(after, source) {
    const rate = { id: 'rate', type: 'skill', agentId: 'agt_1', skill: 'rate' }
    const ask = { id: 'ask', type: 'approval', work: '{{it}}', inputs: { it: source } }
    const flow = Flow.parse(inTurn({ ...rate, inputs: { tone: { value: 'dry' } } }, ask))
    const swap = { agentId: 'agt_1', before, after: { ...before, ...after } }
    const calleesWith = (skill) =>
      new Map([['agt_1', { name: 'Rater', inputs: [], skills: [skill], flow: null }]])
    const callees = { before: calleesWith(swap.before), after: calleesWith(swap.after) }
    return reasonsToBreakFlow({ flow, inputs: [] }, callees, swap)
  }

  it('breaks only on the fields that it reads', () => {
    const { output } = giving({ score: text })

    expect(reasonsFor({ output }, { from: 'rate.why' })).toEqual([
      'Ask: It reads rate.why. The output no longer has the field why.',
    ])
    expect(reasonsFor({ output }, { from: 'rate.score' })).toEqual([])
  })

  it('breaks on a field that may be absent, unless it has a fallback', () => {
    const { output } = giving({ score: text, why: text }, ['score'])

    expect(reasonsFor({ output }, { from: 'rate.why' })).toHaveLength(1)
    expect(reasonsFor({ output }, { from: 'rate.why', value: 'Unknown' })).toEqual([])
  })

  it('breaks on an input that it maps and that no longer fits', () => {
    const narrowed = (values) => ({ parameters: [{ ...tone, values }] })

    expect(reasonsFor(narrowed(['warm']), { from: 'rate' })).toEqual([
      expect.stringMatching(/^Rate: rate needs one of: warm/),
    ])
    expect(reasonsFor(narrowed(['dry']), { from: 'rate' })).toEqual([])
  })
})
