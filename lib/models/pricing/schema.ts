import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { exactly } from '../../kernel/schema.ts'
import { Usd } from '../../money/schema.ts'
import { TokenPrices } from '../schema.ts'

const percentUpTo = (most: number) =>
  z
    .string('Give a percentage as a string, such as "12.5".')
    .regex(/^\d{1,4}(\.\d{1,2})?$/, 'Give a percentage such as 12.5, to 2 decimals at most.')
    .refine((percent) => !(Number(percent) > most), `Give ${most} per cent at most.`)

const NegotiatedRates = exactly({ input: Usd, output: Usd, cacheRead: Usd, cacheWrite: Usd })
  .partial()
  .refine((rates) => Object.keys(rates).length > 0, 'Give at least one rate.')
  .describe('USD per million tokens. A kind that is left out keeps its list price.')

export const NegotiatedPrice = exactly({
  modelId: z.string().max(100),
  discountPercent: percentUpTo(100).optional().describe('Off every list price of the model.'),
  rates: NegotiatedRates.optional(),
}).refine(({ discountPercent, rates }) => (discountPercent === undefined) !== !rates, {
  path: ['discountPercent'],
  error: 'Give either a discount or rates.',
})
export type NegotiatedPrice = z.infer<typeof NegotiatedPrice>

export const SetPricingInput = exactly({
  markupPercent: percentUpTo(limits.markupPercent).describe('Added to every price.'),
  negotiated: z.array(NegotiatedPrice).describe('A model that is left out has its list price.'),
  revision: z.int().nonnegative().optional(),
})
export type SetPricingInput = z.infer<typeof SetPricingInput>

export const TenantPricing = z.object({
  markupPercent: z.string(),
  negotiated: z.array(NegotiatedPrice),
  models: z.array(z.object({ id: z.string(), list: TokenPrices, paid: TokenPrices })),
  revision: z.int(),
})
export type TenantPricing = z.infer<typeof TenantPricing>
