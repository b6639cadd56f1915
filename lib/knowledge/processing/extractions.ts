import * as z from 'zod'
import { type Log, TenantId } from '../../kernel/index.ts'
import type { Extraction } from '../schema.ts'

export const ExtractionJob = z.object({ tenantId: TenantId, id: z.string(), attempt: z.int() })
export type ExtractionJob = z.infer<typeof ExtractionJob>

/** Has `extractDocument` called away from the caller. It may be called twice, or not at all. */
export type Extractions = { start(job: ExtractionJob): Promise<void> }

/** `extract`, within bounds. A `RetinueError` is the file's fault, and any other the host's. */
export type Extractor = (file: { name: string; bytes: Uint8Array }) => Promise<Extraction>

/** The document stays due, so the sweep makes up for a start that fails. */
export const startExtraction = (deps: { extractions: Extractions; log: Log }, job: ExtractionJob) =>
  deps.extractions
    .start(job)
    .catch((error) => deps.log.error('An extraction did not start.', error, job))
