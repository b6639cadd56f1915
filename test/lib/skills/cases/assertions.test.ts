import fc from 'fast-check'
import { expect, it } from 'vitest'
import { CaseInput } from '../../../../lib/skills/cases/schema.ts'
import { checkAssertions, suggestAssertions } from '../../../../lib/skills/index.ts'

const output = { verdict: 'Mostly True', sure: false, points: ['Up 4.5%', 'Down by half'] }

it.each([
  [{ type: 'contains', text: 'mostly TRUE' }, null],
  [{ type: 'contains', field: 'points', text: '4x5' }, 'It is not there.'],
  [{ type: 'omits', field: 'points', text: '4.5%' }, 'It is there.'],
  [{ type: 'equals', field: 'sure', text: 'false' }, null],
  [{ type: 'equals', field: 'verdict', text: 'true' }, 'It is something else.'],
  [{ type: 'min_words', field: 'points', count: 5 }, null],
  [{ type: 'max_words', count: 7 }, 'It has 8 words.'],
  [{ type: 'max_items', field: 'points', count: 1 }, 'It has 2 items.'],
  [{ type: 'min_items', field: 'verdict', count: 0 }, 'It is not a list.'],
  [{ type: 'omits', field: 'constructor', text: 'x' }, 'The output has no field constructor.'],
])('judges %j', (assertion, fault) => {
  expect(checkAssertions(output, [assertion])).toEqual([{ assertion, passed: !fault, fault }])
})

it('suggests the figures that the output took from the input, and a range of lengths', () => {
  expect(suggestAssertions('Tickets rose to 10,900, or by 33%.', 'From 8,200 to 10,900')).toEqual([
    { type: 'contains', text: '10,900' },
    { type: 'min_words', count: 4 },
    { type: 'max_words', count: 14 },
  ])
})

it('suggests only assertions that can be saved, and that the output passes', () => {
  const outputs = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.lorem({ maxCount: 20 }))
  const check = fc.property(outputs, (value) => {
    const suggested = suggestAssertions(value, JSON.stringify(value))
    const assertions = CaseInput.shape.assertions.parse(suggested)
    return checkAssertions(value, assertions).every(({ passed }) => passed)
  })
  fc.assert(check, { seed: 1, numRuns: 200 })
})
