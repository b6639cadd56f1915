import * as z from 'zod'
import { InputSchema } from '../schema.ts'

export const McpBinding = z.object({
  name: z.string().describe("The server's own name for the tool."),
  /** Kept only where it marks arguments that the server also wants in headers. */
  headerSchema: InputSchema.optional(),
})
export type McpBinding = z.infer<typeof McpBinding>

const protocolHeaders = /^(mcp-|content-|(accept|host|connection|transfer-encoding)$)/i

const TokenHeader = z
  .string()
  .trim()
  .regex(/^[\w-]{1,100}$/, 'Give the name of a header, such as "X-API-Key".')
  .refine((name) => !protocolHeaders.test(name), 'The protocol uses that header. Name another.')

export const McpAuth = z.discriminatedUnion('type', [
  z.object({ type: z.literal('none') }),
  z.object({
    type: z.literal('token'),
    header: TokenHeader.optional().describe('Without one, the token is sent as a bearer token.'),
  }),
  z.object({ type: z.literal('oauth') }),
])
export type McpAuth = z.infer<typeof McpAuth>
