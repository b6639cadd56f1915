import * as z from 'zod'
import { limits } from '../../../kernel/limits.ts'

const Domain = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  .regex(
    /^@?[a-z\d-]{1,63}(\.[a-z\d-]{1,63})+$/,
    'Give what follows the @, such as "example.com". Name each subdomain on its own.',
  )
  .overwrite((domain) => domain.replace('@', ''))

export const MailSettings = z.object({
  domains: z.array(z.string()).describe("Agents may write to these, and to the tenant's people."),
  revision: z.int(),
})
export type MailSettings = z.infer<typeof MailSettings>

export const SetMailSettingsInput = z.object({
  domains: z.array(Domain).max(limits.mailDomains),
  revision: z.int().nonnegative().optional(),
})
export type SetMailSettingsInput = z.infer<typeof SetMailSettingsInput>
