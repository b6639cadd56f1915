import { expect, it } from 'vitest'
import {
  createModels,
  findModel,
  listModels,
  ModelView,
  parseOffering,
} from '../../../lib/models/index.ts'
import { givenDatabase } from '../../support/database.ts'

const { tables } = await givenDatabase()
const deps = { ...tables, clock: Date }
const member = { kind: 'person', tenantId: 'tenant_1', role: 'member' }
const nova = { id: 'nova', provider: 'bedrock', model: 'us.amazon.nova-lite-v1:0' }
const local = { id: 'local', provider: 'openai', model: 'qwen3:4b', baseUrl: 'http://127.0.0.1:1' }
const price = { input: '3', output: '15' }
const profile = 'arn:aws:bedrock:us-east-1:111122223333:application-inference-profile/a1b2c3'

const offer = (...entries) =>
  createModels({ offering: parseOffering(JSON.stringify(entries)), env: {} })
const viewsOf = async (...entries) =>
  (await listModels({ ...deps, models: offer(...entries) }, member)).items

it('takes price and context from the price list, unless the entry gives them', async () => {
  const views = await viewsOf(nova, { ...nova, id: 'own', price, contextTokens: 2000 })

  expect(ModelView.array().parse(views)).toMatchObject([
    { isDefault: true, contextTokens: 300_000, price: { input: '0.06', output: '0.24' } },
    { isDefault: false, contextTokens: 2000, maxOutputTokens: 500, price },
  ])
})

it('prices a profile as the model behind it, and does not show its account', async () => {
  const views = await viewsOf({ ...nova, model: profile, pricedAs: nova.model })

  expect(views).toMatchObject([{ model: nova.model, price: { input: '0.06' } }])
})

it('makes the first chat entry the default, and offers no embedding model for chat', () => {
  const models = offer({ ...local, use: 'embedding' }, nova)

  expect(findModel(models, null)?.id).toBe('nova')
  expect(findModel(models, 'local')).toBeUndefined()
})

it('does not list models for the operator, who is in no tenant', async () => {
  await expect(listModels({ models: offer(nova) }, { kind: 'operator' })).rejects.toThrow(
    'operator',
  )
})

it.each([
  [[local], '"qwen3:4b" is not in the price list'],
  [[{ ...nova, model: profile }], 'pricedAs'],
  [[{ ...local, price: { input: '3' } }], 'no output price'],
  [
    [{ ...local, price: { ...price, input: 3 } }],
    '0.price.input: Give an amount of USD as a string',
  ],
  [[{ ...local, price: { ...price, cacheReed: '1' } }], 'cacheReed'],
  [[{ ...local, price, baseUrl: 'localhost:11434' }], '0.baseUrl: Give a URL'],
  [[{ ...local, price, baseUrl: 'http://me:key@127.0.0.1' }], 'use apiKeyEnv'],
  [[{ ...local, price, apiKeyEnv: 'sk-123' }], 'not the key'],
  [[{ ...nova, provider: 'ollama' }], '"bedrock", "openai" or "embedded"'],
  [[{ ...nova, contextTokens: 100, maxOutputTokens: 100 }], 'no room for a prompt'],
  [[nova, nova], 'Two models have the id "nova"'],
  [[], 'List a chat model'],
  [nova, 'Give a JSON list'],
])('refuses %j, saying %j', (offering, message) => {
  expect(() => parseOffering(JSON.stringify(offering))).toThrow(message)
})

it('says so when the offering is not JSON', () => {
  expect(() => parseOffering('[{')).toThrow('It is not JSON')
})

it('refuses an embedded model on a host that cannot run one', () => {
  expect(() => offer({ id: 'small', provider: 'embedded' })).toThrow('works only locally')
})
