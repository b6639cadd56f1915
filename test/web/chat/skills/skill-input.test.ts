import { expect, it } from 'vitest'
import { entriesOf, inputOf } from '../../../../web/chat/skills/skill-input.ts'

const parameters = [
  { name: 'document', type: 'document' },
  { name: 'count', type: 'integer', default: 150 },
  { name: 'strict', type: 'boolean', default: true },
  { name: 'constructor', type: 'string' },
]

it('starts from the defaults, and sends nothing for a blank field', () => {
  expect(Object.entries(inputOf(parameters, entriesOf(parameters)))).toEqual([
    ['count', 150],
    ['strict', true],
  ])
})

it('gives an earlier input back with its types', () => {
  const input = { document: { text: ' Kept\n' }, count: 0, strict: false, constructor: '12' }
  expect(inputOf(parameters, entriesOf(parameters, input))).toEqual(input)
})
