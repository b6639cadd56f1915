import * as z from 'zod'

const plainText = (mostChars: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(mostChars)
    .regex(/^[ -~]*$/, 'Use one line of plain ASCII. Copy it again.')

export const ConnectInput = z
  .object({
    clientId: plainText(1000).optional().describe("Of a client registered on the server's side."),
    clientSecret: plainText(4000).optional().describe('It is sealed, and no reply ever holds it.'),
    scope: plainText(2000)
      .optional()
      .describe('Space-separated. By default, what the server asks.'),
  })
  .refine(({ clientId, clientSecret }) => clientId || !clientSecret, {
    path: ['clientId'],
    message: 'Give the client ID that the secret belongs to.',
  })
export type ConnectInput = z.infer<typeof ConnectInput>

export const ConnectStart = z.object({
  authorizationUrl: z.string().describe("Send the admin's browser here."),
})
export type ConnectStart = z.infer<typeof ConnectStart>

/** The query with which the browser came back. */
export const ConnectReturn = z.object({
  state: z.string().max(200),
  code: z.string().max(8000).optional(),
  iss: z.string().max(2000).optional(),
  error: z.string().max(200).optional(),
})
export type ConnectReturn = z.infer<typeof ConnectReturn>

/** Whether it works, and whose it is, are in the entry's `credential`. */
export const Connection = z.object({
  redirectUri: z.string().describe("To register with a client made on the server's side."),
  issuer: z.string().nullable().describe('Null while it is not connected.'),
  scope: z.string().nullable(),
  ownScope: z.string().nullable().describe('What an admin asked for, if any did.'),
  ownClientId: z.string().nullable().describe('Null unless an admin gave it.'),
})
export type Connection = z.infer<typeof Connection>

/** What Retinue tells an authorisation server about itself, in the words of RFC 7591. */
export const ClientDescription = z.object({
  client_name: z.string(),
  client_uri: z.string(),
  redirect_uris: z.array(z.string()),
  grant_types: z.array(z.string()),
  response_types: z.array(z.string()),
  token_endpoint_auth_method: z.string(),
})
export type ClientDescription = z.infer<typeof ClientDescription>

export const ClientDocument = ClientDescription.extend({ client_id: z.string() })
export type ClientDocument = z.infer<typeof ClientDocument>
