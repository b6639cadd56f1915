import { expect, it } from 'vitest'
import { type Draft, readDraft } from '../../../web/governance/try/draft.ts'
import { shapeOf } from '../../../web/governance/try/shape-of.ts'

const fields = (given: Record<string, Draft>): Draft => ({ fields: new Map(Object.entries(given)) })

const read = (schema, draft?: Draft) =>
  readDraft(schema, { schema, path: 'arguments', isRequired: true, depth: 0 }, draft)

const object = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
})

it('sends typed values, and leaves out what was not touched', () => {
  const schema = object({
    id: { type: 'string' },
    limit: { type: 'integer' },
    draft: { type: 'boolean' },
    size: { enum: [10, 20] },
    filter: object({ name: { type: 'string' } }, ['name']),
  })
  const draft = fields({
    id: { text: '007' },
    limit: { text: '0' },
    draft: { text: '1' },
    size: { text: '1' },
  })

  expect(read(schema, draft)).toEqual({
    value: { id: '007', limit: 0, draft: false, size: 20 },
    faults: [],
  })
})

it('sends an empty text only where one is asked for', () => {
  const schema = object({ note: { type: 'string' } }, ['note'])

  expect(read(schema, fields({ note: { isEmpty: true } }))).toEqual({
    value: { note: '' },
    faults: [],
  })
  expect(read(schema).faults).toEqual([{ field: 'arguments.note', message: 'Fill this in.' }])
})

it('names each field that is missing or is not a number that can be sent', () => {
  const whole = { type: 'integer' }
  const body = object({ name: { type: 'string' } }, ['name'])
  const schema = object({ body, a: whole, b: whole, c: whole }, ['body'])
  const draft = fields({ a: { text: 'x' }, b: { text: '1.5' }, c: { text: '9007199254740993' } })

  expect(read(schema, draft).faults.map(({ field }) => field)).toEqual(
    ['body.name', 'a', 'b', 'c'].map((path) => `arguments.${path}`),
  )
})

it('follows a recursive reference as deep as it was filled in', () => {
  const node = { $ref: '#/$defs/Node' }
  const Node = object({ name: { type: 'string' }, children: { type: 'array', items: node } })
  const schema = { ...object({ body: node }, ['body']), $defs: { Node } }
  const leaf = fields({ name: { text: 'leaf' } })

  const { value } = read(schema, fields({ body: fields({ children: { items: [leaf, {}] } }) }))

  expect(value).toEqual({ body: { children: [{ name: 'leaf' }, {}] } })
})

it('ends on schemas that require, include or are a union of themselves', () => {
  const self = (name: string) => ({ $ref: `#/$defs/${name}` })
  const $defs = {
    A: object({ next: self('A') }, ['next']),
    B: { allOf: [self('B'), { type: 'string' }] },
    C: { oneOf: [self('C')] },
  }
  const schema = { ...object({ a: self('A'), b: self('B'), c: self('C') }, ['a', 'b', 'c']), $defs }

  expect(read(schema).faults).toHaveLength(3)
})

it("gives a union's variant the shared fields, and fills in its fixed ones", () => {
  const card = object({ type: { const: 'card' }, last4: { type: 'string' } }, ['type'])
  const schema = { ...object({ note: { type: 'string' } }), oneOf: [{ title: 'Cash' }, card] }
  const inner = fields({ note: { text: 'n' }, last4: { text: '4242' } })

  expect(shapeOf(schema, schema).variants.map(({ label }) => label)).toEqual(['Cash', 'type: card'])
  expect(read(schema, { text: '1', inner }).value).toEqual({
    note: 'n',
    type: 'card',
    last4: '4242',
  })
})

it('takes a union of constants for a choice, and a union with null for the other type', () => {
  const constants = { oneOf: [{ const: 1, title: 'Text' }, { const: 2 }] }

  expect(shapeOf({ oneOf: [{ type: 'null' }, constants] }, {})).toMatchObject({
    kind: 'choice',
    isNullable: true,
    options: [{ label: 'Text (1)' }, { label: '2' }],
  })
})

it('sends null where it was asked for, or where a required field that allows it is blank', () => {
  const nullable = { type: ['string', 'null'] }
  const schema = object({ a: nullable, b: nullable, c: nullable }, ['a'])

  expect(read(schema, fields({ b: { isNull: true } })).value).toEqual({ a: null, b: null })
})

it('makes a map of rows, under any name, and refuses a name that is taken', () => {
  const schema = { type: 'object', additionalProperties: { type: 'number' } }
  const row = (name: string) => ({ name, draft: { text: '1' } })

  expect(JSON.stringify(read(schema, { others: [row('__proto__')] }).value)).toBe('{"__proto__":1}')
  expect(read(schema, { others: [row('a'), row('a')] }).faults).toHaveLength(1)
})
