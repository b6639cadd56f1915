import * as z from 'zod'
import { Timestamp } from '../kernel/schema.ts'

export const DocumentFormat = z.enum([
  'pdf',
  'docx',
  'xlsx',
  'pptx',
  'csv',
  'html',
  'markdown',
  'text',
  'transcript',
  'image',
])
export type DocumentFormat = z.infer<typeof DocumentFormat>

export const ImageType = z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp'])
export type ImageType = z.infer<typeof ImageType>

/** What a file holds. `pageStarts` are offsets into the text, of its pages, slides or sheets. */
export type Extraction =
  | { format: Exclude<DocumentFormat, 'image'>; text: string; pageStarts: number[] }
  | { format: 'image'; mediaType: ImageType; width: number; height: number }

export const DocumentView = z.object({
  id: z.string(),
  name: z.string(),
  libraryId: z
    .string()
    .nullable()
    .describe("Null for an attachment, which is its uploader's alone."),
  sizeBytes: z.int(),
  status: z.enum(['processing', 'ready', 'failed']),
  error: z.object({ code: z.string(), detail: z.string() }).nullable(),
  format: DocumentFormat.nullable().describe('Known once the document is ready.'),
  createdAt: Timestamp,
})
export type DocumentView = z.infer<typeof DocumentView>
