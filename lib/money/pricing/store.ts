import * as z from 'zod'
import { defineTerm } from '../terms/define-term.ts'

/** The operator's to set, since a tenant that priced its own calls could pass its cap. */
export const pricingTerm = defineTerm('Pricing', 'PRICING', {
  /** In hundredths of a per cent. */
  markupBasisPoints: z.int().default(0),
})
