import { describe, expect, it } from 'vitest'
import { describeOutput, providerSchemaOf, readOutput } from '../../../lib/skills/index.ts'

const words = { type: 'list', schema: { type: 'string', maxLength: 5 } }
const object = (properties, more = {}) => ({ type: 'structured', schema: { properties, ...more } })

describe("a provider's schema", () => {
  it('keeps the shape, closes objects and leaves bounds to our own check', () => {
    const output = object(
      { score: { type: 'integer', minimum: 1 }, level: { enum: ['low', 'high'] } },
      { required: ['score'] },
    )

    expect(providerSchemaOf(output)).toEqual({
      type: 'object',
      properties: { score: { type: 'integer' }, level: { type: 'string', enum: ['low', 'high'] } },
      required: ['score'],
      additionalProperties: false,
    })
    expect(readOutput(output, '{"score": 0}')).toHaveProperty('fault')
  })

  it.each([
    ['text', { type: 'text' }],
    ['any object', { type: 'structured' }],
    ['any list', { type: 'list' }],
    ['a map', object({ a: { type: 'string' } }, { additionalProperties: { type: 'number' } })],
    ['a reference', object({ a: { $ref: '#' } })],
    ['a required field of no type', object({ a: { type: 'string' } }, { required: ['b'] })],
  ])('is left out for %s', (_, output) => {
    expect(providerSchemaOf(output)).toBeUndefined()
  })

  it('has a list or a boolean inside an object, and either form is read', () => {
    expect(providerSchemaOf(words).properties.result.type).toBe('array')
    expect(readOutput(words, '{"result": ["a"]}')).toEqual({ value: ['a'] })
    expect(readOutput(words, '```json\n{"result": ["a"]}\n```')).toEqual({ value: ['a'] })
    expect(readOutput(words, '["a"]')).toEqual({ value: ['a'] })
    expect(readOutput(words, '{"result": ["too long"]}')).toHaveProperty('fault')
    expect(readOutput(words, '{"result": true}')).toHaveProperty('fault')
    expect(readOutput({ type: 'boolean' }, '{"result": false}')).toEqual({ value: false })
    expect(readOutput({ type: 'boolean' }, '{"result": []}')).toHaveProperty('fault')
  })
})

it('takes nothing from an answer that was cut off', () => {
  const cut = 'First ["a"], and then ["b'

  expect(readOutput(words, cut, { isCut: true }).fault).toContain('cut off')
  expect(readOutput(words, '["a"]   ', { isCut: true })).toEqual({ value: ['a'] })
})

it("tells the model the output's description", () => {
  expect(describeOutput({ type: 'text', description: 'One haiku.' })).toContain('One haiku.')
})
