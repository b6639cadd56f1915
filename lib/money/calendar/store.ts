import * as z from 'zod'
import { defineTerm } from '../terms/define-term.ts'

export const calendarTerm = defineTerm('Calendar', 'CALENDAR', {
  timeZone: z.string().default('UTC'),
  /** The day on which the zone last changed. Moving west must not bring an earlier day back. */
  earliestDay: z.string().default('1970-01-01'),
  movedAtMs: z.number().default(0),
})
