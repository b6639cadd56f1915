import * as z from 'zod'
import { defineTerm } from '../terms/define-term.ts'

const perMinute = z.int().nullable().default(null)

/** How many requests may start paid work in a minute, as the tenant itself has chosen. */
export const ratesTerm = defineTerm('Rates', 'RATES', {
  perUser: perMinute,
  perKey: perMinute,
  perTenant: perMinute,
})
