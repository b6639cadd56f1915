import { expect, it } from 'vitest'
import { sightOf } from '../../../lib/models/sight.ts'

const sees = (model: string, more = {}) =>
  sightOf({ provider: 'openai', model, ...more }).seesImages

it('knows which families see', () => {
  const seeing = [
    'global.anthropic.claude-sonnet-5-5',
    'us.amazon.nova-lite-v1:0',
    'gpt-4o',
    'qwen2.5vl:7b',
    'gemma3:4b',
  ]
  const blind = [
    'us.amazon.nova-micro-v1:0',
    'anthropic.claude-3-5-haiku',
    'qwen3:4b',
    'gemma3:1b',
    'gpt-oss:20b',
  ]

  expect([...seeing, ...blind].filter((model) => sees(model))).toEqual(seeing)
})

it("takes the offering's word, but for the embedded model", () => {
  expect(sees('qwen3:4b', { seesImages: true })).toBe(true)
  expect(sees('gpt-4o', { seesImages: false })).toBe(false)
  expect(sees('llava.gguf', { provider: 'embedded' })).toBe(false)
})
