import * as z from 'zod'

export const HeaderName = z
  .string()
  .trim()
  .regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, 'Give the name of a header, such as X-API-Key.')

/** How an API takes its token. For `basic` the token is `user:password`. */
export const ApiAuth = z.discriminatedUnion('type', [
  z.object({ type: z.literal('none') }),
  z.object({ type: z.literal('bearer') }),
  z.object({
    type: z.literal('header'),
    name: HeaderName,
    prefix: z
      .string()
      .regex(/^[ -~]{0,100}$/, 'Use up to 100 plain characters, such as "Token".')
      .optional()
      .describe('Goes before the token, with a space unless it ends in "=" or ":".'),
  }),
  z.object({ type: z.literal('query'), name: z.string().trim().min(1).max(100) }),
  z.object({ type: z.literal('basic') }),
])
export type ApiAuth = z.infer<typeof ApiAuth>

/** OpenAPI 3's styles, and one for the `tsv` of 2.0. */
export const Style = z.enum([
  ...(['simple', 'label', 'matrix', 'form', 'deepObject'] as const),
  ...(['spaceDelimited', 'pipeDelimited', 'tabDelimited'] as const),
])
export type Style = z.infer<typeof Style>

/** How one value is written: in a style, or as a document of a media type. */
export const Encoding = z.object({
  style: Style.optional(),
  explode: z.boolean().optional(),
  allowReserved: z.boolean().optional(),
  mediaType: z.string().optional(),
})
export type Encoding = z.infer<typeof Encoding>

export const ApiParameter = Encoding.extend({
  name: z.string(),
  in: z.enum(['path', 'query', 'header', 'cookie']),
  argument: z.string().describe('Its name in the input schema.'),
})
export type ApiParameter = z.infer<typeof ApiParameter>

export const BodyField = Encoding.extend({ name: z.string(), isFile: z.boolean().optional() })
export type BodyField = z.infer<typeof BodyField>

export const ApiBody = z.object({
  argument: z.string(),
  mediaType: z.string(),
  format: z.enum(['json', 'form', 'multipart', 'text']),
  fields: z.array(BodyField).optional().describe('Those of a form that are not written plainly.'),
})
export type ApiBody = z.infer<typeof ApiBody>

/** All that is needed to turn a tool's arguments into a request. */
export const ApiBinding = z.object({
  method: z.string(),
  path: z.string(),
  parameters: z.array(ApiParameter),
  body: ApiBody.optional(),
  accept: z.string().optional(),
})
export type ApiBinding = z.infer<typeof ApiBinding>

export const onlyReads = (method: string) => ['GET', 'HEAD', 'OPTIONS'].includes(method)
