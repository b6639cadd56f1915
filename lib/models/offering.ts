import * as z from 'zod'
import { invalidInput, parseInput, RetinueError } from '../kernel/index.ts'
import { Usd } from '../money/index.ts'
import { describeModel } from './describe-model.ts'

const Entry = z.object({
  id: z.string().regex(/^[\w.:/@-]{1,100}$/, 'An id has up to 100 letters, digits and . : / @ _ -'),
  model: z.string().min(1),
  use: z.enum(['chat', 'embedding']).optional(),
  contextTokens: z.int().positive().optional(),
  maxOutputTokens: z.int().positive().optional(),
  /** USD per million tokens. */
  price: z
    .strictObject({
      input: Usd,
      output: Usd.optional(),
      cacheRead: Usd.optional(),
      cacheWrite: Usd.optional(),
    })
    .optional(),
  /** The model behind a name that says nothing, such as an application inference profile. */
  pricedAs: z.string().min(1).optional(),
  streamsTools: z.boolean().optional(),
})

const BedrockEntry = Entry.extend({ provider: z.literal('bedrock') })
export type BedrockEntry = z.infer<typeof BedrockEntry>

const OpenAiEntry = Entry.extend({
  provider: z.literal('openai'),
  baseUrl: z
    .url({ protocol: /^https?$/, error: 'Give a URL such as http://127.0.0.1:11434/v1.' })
    .refine((url) => !/\/\/[^/]*@/.test(url), 'Keep keys out of the URL: use apiKeyEnv.'),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'Give the name of the variable that holds the key, not the key.')
    .optional(),
})
export type OpenAiEntry = z.infer<typeof OpenAiEntry>

const EmbeddedEntry = Entry.extend({
  provider: z.literal('embedded'),
  model: Entry.shape.model.optional(),
})

const OfferingEntry = z.discriminatedUnion('provider', [BedrockEntry, OpenAiEntry, EmbeddedEntry], {
  error: 'Each model is an object whose provider is "bedrock", "openai" or "embedded".',
})
export type OfferingEntry = z.infer<typeof OfferingEntry>

const Offering = z.array(OfferingEntry, 'Give a JSON list of models.')
export type Offering = z.infer<typeof Offering>

export const isChatEntry = (entry: OfferingEntry) => entry.use !== 'embedding'

function readOffering(jsonText: string): Offering {
  const offering = parseInput(Offering, JSON.parse(jsonText))

  const ids = offering.map(({ id }) => id)
  const repeated = ids.find((id, index) => ids.indexOf(id) !== index)
  if (repeated)
    throw invalidInput([{ field: '', message: `Two models have the id "${repeated}".` }])

  const chatModels = offering.filter(isChatEntry).map(describeModel)
  if (chatModels.length === 0) throw invalidInput([{ field: '', message: 'List a chat model.' }])
  return offering
}

/** Refuses, at start-up, whatever would make a later call fail or go unpriced. */
export function parseOffering(jsonText: string): Offering {
  try {
    return readOffering(jsonText)
  } catch (cause) {
    if (!(cause instanceof RetinueError || cause instanceof SyntaxError)) throw cause
    const fault = cause instanceof SyntaxError ? `It is not JSON: ${cause.message}` : cause.message
    throw new RetinueError('invalid_input', `The model offering cannot be used. ${fault}`, {
      cause,
    })
  }
}
