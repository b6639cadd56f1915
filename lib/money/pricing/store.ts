import * as z from 'zod'
import { Amount } from '../amount.ts'
import { defineTerm } from '../terms/define-term.ts'

/** What has been agreed for one model, or anything else with a price. */
const Deal = z.object({
  itemId: z.string(),
  discountBasisPoints: z.int(),
  /** They take the place of the list's, kind by kind. */
  rates: z.record(z.string(), Amount),
})
export type Deal = z.infer<typeof Deal>

/** The operator's to set, since a tenant that priced its own calls could pass its cap. */
export const pricingTerm = defineTerm('Pricing', 'PRICING', {
  /** In hundredths of a per cent. */
  markupBasisPoints: z.int().default(0),
  deals: z.array(Deal).default([]),
})
export type Pricing = Omit<ReturnType<typeof pricingTerm.pickFrom>, 'revision'>
