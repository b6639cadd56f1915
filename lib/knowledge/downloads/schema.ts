import * as z from 'zod'

export const DownloadFormat = z.enum(['markdown', 'docx', 'csv', 'json'])
export type DownloadFormat = z.infer<typeof DownloadFormat>

export const DownloadQuery = z.object({
  format: DownloadFormat.default('markdown'),
  table: z.coerce.number().int().positive().default(1).describe('For CSV: which table, from 1.'),
})
export type DownloadQuery = z.infer<typeof DownloadQuery>

export const Downloads = z.object({
  formats: z.array(DownloadFormat).describe('Empty while there is no result.'),
  tables: z
    .array(z.object({ name: z.string().nullable(), rows: z.int() }))
    .describe('What can be saved as CSV, in order.'),
})
export type Downloads = z.infer<typeof Downloads>
