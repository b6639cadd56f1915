import * as z from 'zod'

/** In a flow, an image or a very long document. It can only be handed on to a document input. */
const HeldDocument = z.strictObject({ $document: z.object({ id: z.string(), name: z.string() }) })
export type HeldDocument = z.infer<typeof HeldDocument>

export const heldDocumentIn = (value: unknown) =>
  typeof value === 'object' ? HeldDocument.safeParse(value).data?.$document : undefined
