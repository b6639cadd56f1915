import { listDue } from '../../aws/index.ts'
import { limits } from '../../kernel/index.ts'
import type { KnowledgeDeps } from '../deps.ts'
import { eraseDocument } from '../documents/delete-documents.ts'
import { type Document, type DocumentRef, expiryOf } from '../documents/document.ts'
import { findDocument, saveOutcome } from '../documents/store.ts'
import { discardUpload } from '../uploads/discard-upload.ts'
import { attemptMs } from './extract-document.ts'
import { startExtraction } from './extractions.ts'

async function retryOrGiveUp(deps: KnowledgeDeps, document: Document, attempts: number) {
  const { tenantId, id, name } = document
  if (attempts < limits.extractionAttempts) {
    return startExtraction(deps, { tenantId, id, attempt: attempts + 1 })
  }
  const detail = `Reading ${name} broke off ${attempts} times. Upload it again, or in smaller parts.`
  await saveOutcome(deps.table, document, {
    afterAttempts: attempts,
    outcome: { status: 'failed', code: 'unreadable_document', detail },
    dueAtMs: expiryOf(document),
  })
}

async function attendTo(deps: KnowledgeDeps, ref: DocumentRef, overdueByMs: number) {
  const document = await findDocument(deps.table, ref)
  if (document?.dueAt === undefined) return
  const { outcome, dueAt } = document

  if (outcome.status === 'processing') {
    if (dueAt <= overdueByMs) await retryOrGiveUp(deps, document, outcome.attempts)
  } else if (dueAt <= deps.clock.now()) {
    await eraseDocument(deps, document)
  }
}

const passOver = (deps: KnowledgeDeps, ref: DocumentRef) => (error: unknown) =>
  deps.log.error('A document or upload was passed over.', error, ref)

async function attendToDue(deps: KnowledgeDeps, overdueByMs: number, untilMs: number) {
  for await (const { tenantId, dueId: id } of listDue(deps.table, 'document', overdueByMs)) {
    if (deps.clock.now() > untilMs) return
    await attendTo(deps, { tenantId, id }, overdueByMs).catch(passOver(deps, { tenantId, id }))
  }
}

/** Takes up extractions that died, and erases expired attachments and what uploads have left. */
export async function sweepDocuments(deps: KnowledgeDeps, untilMs: number): Promise<void> {
  await attendToDue(deps, deps.clock.now(), untilMs)
  for await (const { tenantId, dueId: id } of listDue(deps.table, 'upload', deps.clock.now())) {
    if (deps.clock.now() > untilMs) return
    await discardUpload(deps, { tenantId, id }).catch(passOver(deps, { tenantId, id }))
  }
}

/** For a host that is starting and has the table to itself, so that no attempt is still alive. */
export function restartExtractions(deps: KnowledgeDeps): Promise<void> {
  const overdueByMs = deps.clock.now() + attemptMs
  return attendToDue(deps, overdueByMs, overdueByMs)
}
