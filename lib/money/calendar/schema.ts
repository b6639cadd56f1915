import * as z from 'zod'
import { exactly, TimeZone } from '../../kernel/schema.ts'

export const SetTimeZoneInput = exactly({
  timeZone: TimeZone,
  revision: z.int().nonnegative().optional(),
})
export type SetTimeZoneInput = z.infer<typeof SetTimeZoneInput>

export const TenantTimeZone = z.object({
  timeZone: z.string(),
  today: z.iso.date(),
  revision: z.int(),
})
export type TenantTimeZone = z.infer<typeof TenantTimeZone>
