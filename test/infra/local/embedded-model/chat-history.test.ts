import { expect, it } from 'vitest'
import { toChatFunctions } from '../../../../infra/local/embedded-model/chat-functions.ts'
import { toChatHistory } from '../../../../infra/local/embedded-model/chat-history.ts'
import {
  assistant,
  text,
  toolCall,
  toolResult,
  user,
} from '../../../support/model-server-caller.ts'

it('joins calls, their results and the answer into one model turn', () => {
  const messages = [
    user(text('Oslo and Rome?')),
    assistant(toolCall('a', 'weather', { city: 'Oslo' }), toolCall('b', 'weather')),
    user(toolResult('a', 'Sun'), toolResult('b', 'No city', true)),
    assistant(text('Sunny in Oslo.')),
    user(text('Thanks')),
  ]

  expect(toChatHistory({ system: 'Be kind.', tools: [], messages })).toMatchObject([
    { type: 'system', text: 'Be kind.' },
    { type: 'user', text: 'Oslo and Rome?' },
    {
      type: 'model',
      response: [
        { params: { city: 'Oslo' }, result: 'Sun' },
        { result: { error: 'No city' } },
        'Sunny in Oslo.',
      ],
    },
    { type: 'user', text: 'Thanks' },
    { type: 'model', response: [] },
  ])
})

it("keeps the shape of a tool's input, and drops what a grammar cannot take", () => {
  const properties = {
    text: { type: 'string', maxLength: 1_000_000 },
    tones: { type: 'array', items: { enum: ['dry', 'warm'] } },
    size: { anyOf: [{ type: 'integer', minimum: 1 }, { type: 'null' }] },
    other: { $ref: '#/$defs/other' },
  }
  const inputSchema = { type: 'object', properties, required: Object.keys(properties) }

  const { params } = toChatFunctions([{ name: 'sum_up', description: '', inputSchema }]).sum_up

  expect(params.properties).toEqual({
    text: { type: 'string' },
    tones: properties.tones,
    size: { oneOf: [{ type: 'integer' }, { type: 'null' }] },
    other: { type: 'string' },
  })
})

it('lets the model leave an optional argument out, and follows references, also in a cycle', () => {
  const $ref = '#/$defs/Node'
  const node = { type: 'object', properties: { kind: { const: 'leaf' } }, required: ['kind'] }
  const Loop = {
    allOf: [node, { properties: { next: { allOf: [{ $ref: '#/$defs/Loop' }, {}] } } }],
  }
  const properties = {
    root: { allOf: [{ $ref }] },
    named: { allOf: [{ $ref }, { properties: { name: { type: 'string' } } }] },
    page: { type: 'integer' },
  }
  const $defs = { Node: node, Loop }
  const inputSchema = { type: 'object', properties, required: ['root', 'named'], $defs }

  const { params } = toChatFunctions([{ name: 'add', description: '', inputSchema }]).add

  const orNull = (type: string) => ({ oneOf: [{ type: 'null' }, { type }] })
  expect(params.properties).toEqual({
    root: { $ref },
    named: { type: 'object', properties: { kind: { const: 'leaf' }, name: orNull('string') } },
    page: orNull('integer'),
  })
  expect(params.$defs.Node).toEqual({ type: 'object', properties: node.properties })
})
