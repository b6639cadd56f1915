import { Validator } from '@cfworker/json-schema'
import { describe, expect, it } from 'vitest'
import { limits } from '../../../../lib/kernel/index.ts'
import { readSpec } from '../../../../lib/tools/openapi/read-spec.ts'
import { ApiBinding } from '../../../../lib/tools/openapi/schema.ts'
import { bodyOf, schemaRef, specOf, toolOf } from '../../../support/specs.ts'

const text = { type: 'string' }
const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index))
const fields = (count: number, make: (index: number) => unknown) =>
  Object.fromEntries(times(count, (index) => [`f${index}`, make(index)]))

function givenBody(schema: unknown, schemas = {}) {
  const { inputSchema } = toolOf('POST /a', bodyOf(schema), { components: { schemas } })
  const validator = new Validator(structuredClone(inputSchema), '2020-12')
  return { inputSchema, takes: (body: unknown) => validator.validate({ body }).valid }
}

describe('the text', () => {
  const yaml = 'swagger: 2.0\ninfo: {title: Pets}\npaths:\n  /a:\n    get:\n      summary: Café\n'

  it.each([
    ['a byte order mark', `\uFEFF${yaml}`],
    ['CRLF', yaml.replaceAll('\n', '\r\n')],
    ['CR', yaml.replaceAll('\n', '\r')],
    ['marks around the document', `---\n${yaml}...\n`],
    ['a code block around it', `\`\`\`yaml\n${yaml}\`\`\`\n`],
    ['merged anchors', 'openapi: 3.0\nx: &x {summary: Café}\npaths: {/a: {get: {<<: *x}}}'],
    ['JSON with a mark', `\uFEFF ${specOf({ '/a': { get: { summary: 'Café' } } })}`],
  ])('may have %s', (_, spec) => {
    expect(readSpec(spec).operations).toMatchObject([{ key: 'get_a', title: 'Café' }])
  })

  const bomb = times(30, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`).join('\n')
  it.each([
    [' ', 'is empty'],
    ['<!doctype html>', 'web page'],
    ['https://example.test/openapi.json', 'its address'],
    ['[1]', 'no "openapi" or "swagger"'],
    ['{"info": {"_postman_id": "1"}}', 'Postman'],
    ['swaggerVersion: "1.2"', 'OpenAPI 1.2 cannot be read'],
    ['{"openapi": "3.0.0",\n// a note\n"paths": {}}', 'not valid JSON at line 2'],
    ['// a note\n{}', 'not valid JSON at line 1'],
    ['openapi:\u00A03.0.0\npaths: {}', 'no-break space'],
    ['openapi: 3.0.0\na: b: c', 'at line 2'],
    ['openapi: 3.1.0\nwebhooks: {a: {post: {}}}', 'no operations'],
    [specOf({ '/a': { $ref: 'paths/a.yaml' } }), 'paths/a.yaml, which is not fetched'],
    [`a0: &a0 {b: 1}\n${bomb}`, 'expand too far'],
    ['a: &a [*a]', 'into themselves'],
  ])('is refused with the cause: %#', (spec, words) => {
    const refusal = { code: 'invalid_input', message: expect.stringContaining(words) }
    expect(() => readSpec(spec)).toThrow(expect.objectContaining(refusal))
  })

  it.each([
    ['operations', specOf(fields(limits.operationsPerEntry + 1, () => ({ get: {} })))],
    ['as JSON', `a: ${'b'.repeat(limits.yamlSpecBytes)}`],
    ['aliases', `a: &a 1\nb: [${'*a, '.repeat(limits.yamlSpecAliases)}]`],
  ])('is refused past a limit: %s', (words, spec) => {
    const refusal = { code: 'too_large', message: expect.stringContaining(words) }
    expect(() => readSpec(spec)).toThrow(expect.objectContaining(refusal))
  })
})

describe('operations', () => {
  it('have distinct names that do not depend on their order', () => {
    const paths = Object.entries({
      '/pets/{id}': { get: {}, delete: { operationId: 'remove' } },
      '/pets/id': { get: {} },
      '/toys': { delete: { operationId: 'remove' }, get: {}, put: { operationId: 'get_toys' } },
    })
    const keysOf = (entries: typeof paths) =>
      Object.fromEntries(
        readSpec(specOf(Object.fromEntries(entries))).operations.map(({ key, binding }) => [
          `${binding.method} ${binding.path}`,
          key,
        ]),
      )

    const keys = keysOf(paths)

    expect(new Set(Object.values(keys)).size).toBe(6)
    expect(keys).toMatchObject({ 'PUT /toys': 'get_toys', 'DELETE /toys': 'remove_delete_toys' })
    expect(keysOf(paths.toReversed())).toEqual(keys)
  })

  it('say what they do, whether they write, and that they are deprecated', () => {
    expect(toolOf('POST /a', { operationId: 'addPet', deprecated: true })).toMatchObject({
      title: 'Add pet',
      description: 'Deprecated. Add pet. (POST /a)',
      writes: true,
    })
    expect(toolOf('HEAD /a').writes).toBe(false)
  })

  it("follow references, and take their path item's parameters unless they have their own", () => {
    const limit = { name: 'limit', in: 'query', schema: text }
    const components = {
      parameters: { 'a/b': { name: 'filter[name]', in: 'query', required: true, schema: text } },
      requestBodies: { Pet: bodyOf(text).requestBody },
      pathItems: {
        Pets: {
          parameters: [limit, { $ref: '#/components/parameters/a~1b' }],
          post: {
            parameters: [{ ...limit, schema: { type: 'integer' } }],
            requestBody: { $ref: '#/components/requestBodies/Pet' },
          },
        },
      },
    }
    const paths = { '/{owner}/pets': { $ref: '#/components/pathItems/Pets' } }

    expect(readSpec(specOf(paths, { components })).operations[0].inputSchema).toEqual({
      type: 'object',
      properties: { owner: text, limit: { type: 'integer' }, filter_name: text, body: text },
      required: ['owner', 'filter_name', 'body'],
      additionalProperties: false,
    })
  })

  it('offer no credential or reserved header to the model', () => {
    const names = ['Authorization', 'host', 'X-Key', 'X-HTTP-Method-Override', 'X-Trace']
    const parameters = names.map((name) => ({ name, in: 'header', schema: text }))
    const securitySchemes = { key: { type: 'apiKey', in: 'header', name: 'x-key' } }

    const tool = toolOf('GET /a', { parameters }, { components: { securitySchemes } })

    expect(Object.keys(tool.inputSchema.properties)).toEqual(['X-Trace'])
  })

  it('take anything where a schema is in another file, with a warning', () => {
    const schema = { $ref: 'https://example.test/pet.json?key=hunter2' }

    const { operations, warnings } = readSpec(specOf({ '/a': { post: bodyOf(schema) } }))

    expect(operations[0].inputSchema.properties).toEqual({ body: {} })
    expect(warnings).toEqual([expect.stringContaining('example.test/pet.json, which is not')])
  })
})

it.each([
  [
    {
      swagger: '2.0',
      host: 'a.test',
      basePath: '/v1/',
      securityDefinitions: { a: { type: 'basic' } },
    },
    { baseUrl: 'https://a.test/v1', auth: { type: 'basic' } },
  ],
  [
    {
      servers: [{ url: 'https://{region}.a.test', variables: { region: { default: 'eu' } } }],
      security: [{ key: [] }],
      components: {
        securitySchemes: { a: { type: 'oauth2' }, key: { type: 'apiKey', in: 'query', name: 'k' } },
      },
    },
    { baseUrl: 'https://eu.a.test', auth: { type: 'query', name: 'k' } },
  ],
  [{ servers: [{ url: '/v3' }] }, { baseUrl: '/v3', auth: undefined }],
])('suggests a base URL and a way to send the token: %#', (rest, expected) => {
  expect(readSpec(specOf({ '/a': { get: {} } }, rest))).toMatchObject(expected)
})

describe('an input schema', () => {
  it('is finite for a recursive schema, and checks it at every depth', () => {
    const Node = {
      properties: { name: text, children: { type: 'array', items: schemaRef('Node') } },
    }

    const { takes } = givenBody(schemaRef('Node'), { Node })

    expect(takes({ children: [{ children: [{ name: 'leaf' }] }] })).toBe(true)
    expect(takes({ children: [{ children: [{ name: 1 }] }] })).toBe(false)
  })

  it('can be checked when a parent is a choice of its own children', () => {
    const child = (name: string) => ({ allOf: [schemaRef('Pet'), { required: [name] }] })
    const Pet = { properties: { name: text }, oneOf: [schemaRef('Cat'), schemaRef('Dog')] }

    const { takes } = givenBody(schemaRef('Pet'), { Pet, Cat: child('lives'), Dog: child('bark') })

    expect([takes({ lives: 9 }), takes({ name: 'Rex' })]).toEqual([true, false])
  })

  it.each([
    [{ type: 'string', enum: ['a'], nullable: true }, null, 'b'],
    [{ allOf: [text], nullable: true }, null, 1],
    [{ oneOf: [{ type: 'null' }, { type: 'string', enum: ['a'] }] }, null, 'b'],
    [{ type: 'number', minimum: 1, exclusiveMinimum: true }, 1.5, 1],
    [{ type: 'number', maximum: 1, exclusiveMaximum: false }, 1, 2],
    [{ type: 'number', exclusiveMinimum: 1 }, 2, 1],
    [{ type: 'string', enum: [1, 2] }, '1', 1],
    [{ oneOf: [{ const: 1, title: 'One' }, { const: 2 }] }, 2, 3],
    [{ oneOf: [{ type: 'number' }, { type: 'integer' }] }, 1, 'a'],
    [{ type: 'string', pattern: '^(a+)+$' }, 'b', 1],
    [{ properties: { id: { readOnly: true }, a: text }, required: ['id', 'a'] }, { a: '' }, {}],
    [
      { allOf: [{ properties: { a: text }, additionalProperties: false }, { required: ['b'] }] },
      { a: '', b: 1 },
      { b: 1, c: 1 },
    ],
  ])('reads %j', (schema, good, bad) => {
    const { takes } = givenBody(schema)
    expect([takes(good), takes(bad)]).toEqual([true, false])
  })

  it('keeps to its size by giving up optional depth, and keeps what is required', () => {
    const large = () => ({ properties: fields(40, () => ({ ...text, description: 'Words.' })) })
    const properties = {
      tip: schemaRef('Amount'),
      ...fields(60, large),
      amount: schemaRef('Amount'),
    }
    const Amount = { properties: { value: { type: 'integer' } }, example: { value: 1 } }

    const { inputSchema, takes } = givenBody({ properties, required: ['amount'] }, { Amount })

    expect(JSON.stringify(inputSchema).length).toBeLessThanOrEqual(limits.apiSchemaBytes)
    expect(JSON.stringify(inputSchema)).not.toContain('example')
    expect(takes({ amount: { value: 1 }, f59: { f0: 'a', unknown: 1 } })).toBe(true)
    expect(takes({ amount: { value: 'a' } })).toBe(false)
  })

  it('is usable whatever slips and loops the spec has', () => {
    let seed = 6
    function pick<Item>(items: Item[]) {
      seed = (seed * 48_271) % 2_147_483_647
      return items[seed % items.length]
    }
    const keys = ['type', 'enum', 'required', 'items', 'allOf', 'oneOf', 'anyOf', 'properties']
    keys.push('additionalProperties', 'nullable', 'minimum', 'default', '$ref', 'constructor')
    const leaves = [null, true, -1, 'array', 'object', '#/components/schemas/f0', '#/nowhere']
    function random(depth: number): unknown {
      const kind = depth === 0 ? 'leaf' : pick(['leaf', 'ref', 'list', 'object', 'object'])
      if (kind === 'leaf') return pick(leaves)
      if (kind === 'ref') return schemaRef(pick(['f0', 'f1', 'f2']))
      if (kind === 'list') return times(2, () => random(depth - 1))
      return Object.fromEntries(times(4, () => [pick(keys), random(depth - 1)]))
    }

    for (let round = 0; round < 400; round++) {
      const schemas = fields(3, () => random(4))
      const parameters = [
        { name: 'q', in: 'query', schema: random(3), style: random(0) },
        random(1),
      ]
      const operation = { parameters, responses: random(2), ...bodyOf(schemaRef('f0')) }
      const { binding, inputSchema } = toolOf('POST /a', operation, { components: { schemas } })

      const validator = new Validator(JSON.parse(JSON.stringify(inputSchema)), '2020-12', false)
      expect(validator.validate({ q: random(1), body: random(2) })).toHaveProperty('valid')
      expect(ApiBinding.parse(binding)).toEqual(binding)
    }
  })
})

it("takes a router's way to write a path parameter, and warns if it is not declared", () => {
  const parameters = ['id', 'n'].map((name) => ({ name, in: 'path', schema: text }))
  const paths = { '/a/:id/<int:n>/b:id': { get: { parameters } }, '/c/:all': { get: {} } }

  const { operations, warnings } = readSpec(specOf(paths))

  expect(operations.map(({ binding }) => binding.path)).toEqual(['/a/{id}/{n}/b:id', '/c/:all'])
  expect(operations[0].inputSchema.required).toEqual(['id', 'n'])
  expect(warnings).toEqual([expect.stringContaining('GET /c/:all is sent as it stands')])
})
