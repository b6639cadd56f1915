import { limits, RetinueError } from '../../kernel/index.ts'
import type { ReadingDeps } from '../deps.ts'
import {
  type Document,
  expiryOf,
  type Outcome,
  originalPath,
  pageStartsPath,
  textPath,
} from '../documents/document.ts'
import { findDocument, saveOutcome } from '../documents/store.ts'
import type { ExtractionJob, Extractor } from './extractions.ts'

type Deps = ReadingDeps & { extractor: Extractor }

/** An attempt that has not ended by then has died. The margin is for moving its blobs. */
export const attemptMs = (limits.extractionSeconds + 60) * 1000

async function readOriginal(deps: Deps, document: Document): Promise<Outcome> {
  const { tenantId, name } = document
  const bytes = await deps.blobs.get(tenantId, originalPath(document))
  if (!bytes) throw new RetinueError('unreadable_document', `${name} is gone. Upload it again.`)

  const found = await deps.extractor({ name, bytes })
  if (found.format === 'image') {
    return { status: 'ready', format: found.format, mediaType: found.mediaType }
  }
  const { format, text, pageStarts } = found
  await deps.blobs.put(tenantId, textPath(document), Buffer.from(text))
  if (pageStarts.length < 2) return { status: 'ready', format, textChars: text.length }

  await deps.blobs.put(tenantId, pageStartsPath(document), Buffer.from(JSON.stringify(pageStarts)))
  return { status: 'ready', format, textChars: text.length, pageCount: pageStarts.length }
}

function asFailure(error: unknown): Outcome {
  if (!(error instanceof RetinueError)) throw error
  return { status: 'failed', code: error.code, detail: error.message }
}

/** Makes one attempt, once. If that throws or dies, the document comes due and gets another. */
export async function extractDocument(deps: Deps, { attempt, ...ref }: ExtractionJob) {
  const { table } = deps
  const document = await findDocument(table, ref)
  if (!document) return
  const isOurs = await saveOutcome(table, document, {
    afterAttempts: attempt - 1,
    outcome: { status: 'processing', attempts: attempt },
    dueAtMs: deps.clock.now() + attemptMs,
  })
  if (!isOurs) return

  const outcome = await readOriginal(deps, document).catch(asFailure)
  const ending = { afterAttempts: attempt, outcome, dueAtMs: expiryOf(document) }
  if (await saveOutcome(table, document, ending)) return

  const wasDeleted = (await findDocument(table, ref))?.folder !== document.folder
  if (wasDeleted) await deps.blobs.deleteFolder(document.tenantId, document.folder)
}
