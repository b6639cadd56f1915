import * as z from 'zod'
import { limits } from '../../../kernel/limits.ts'
import { Timestamp } from '../../../kernel/schema.ts'

export const Token = z
  .string()
  .trim()
  .min(1, 'Give the token.')
  .max(limits.tokenChars)
  .regex(/^[\x20-\x7e]*$/, 'A token is one line of plain ASCII. Copy it again.')

export const CredentialInput = z.object({
  token: Token.describe('It is sealed, and no reply ever holds it.'),
  expiresOn: z.iso
    .date('Give a day such as 2027-03-31.')
    .nullish()
    .describe('The last day on which it works, in UTC.'),
})
export type CredentialInput = z.infer<typeof CredentialInput>

export const ExpiryCause = z.enum(['refused', 'refresh_failed', 'date_passed'])
export type ExpiryCause = z.infer<typeof ExpiryCause>

/** All that can be known of a token once it is stored. */
export const Credential = z.object({
  status: z.enum(['set', 'expired']),
  expiryCause: ExpiryCause.nullable(),
  expiresOn: z.string().nullable(),
  ownerId: z.string().describe('Who gave it, and is told when it expires.'),
  ownerName: z.string().nullable(),
  setAt: Timestamp,
})
export type Credential = z.infer<typeof Credential>
