import type { DocumentView } from '../../../lib/knowledge/schema.ts'
import { api, isTransient } from '../../api/index.ts'
import { postForm, type Transfer } from './post-form.ts'

const pollMs = { first: 200, most: 2000 }

let lastTransfer: Promise<unknown> = Promise.resolve()

/** One at a time: they share one uplink, and the page needs the browser's other connections. */
function inTurn<Result>(transfer: () => Promise<Result>) {
  const done = lastTransfer.then(transfer)
  lastTransfer = done.catch(() => {})
  return done
}

/** Resolves once the file is a document, which is then still being read. */
export async function uploadFile(file: File, libraryId: string | undefined, transfer: Transfer) {
  const body = { name: file.name, sizeBytes: file.size, libraryId }
  const warnOfLeaving = (event: Event) => event.preventDefault()
  addEventListener('beforeunload', warnOfLeaving)
  try {
    const params = await inTurn(async () => {
      const upload = await api('POST /api/uploads', { body, signal: transfer.signal })
      await postForm(upload, file, transfer)
      return { id: upload.id }
    })
    return await api('POST /api/uploads/:id/finish', { params })
  } finally {
    removeEventListener('beforeunload', warnOfLeaving)
  }
}

/** The document once it is ready or has failed. A lost connection only makes it wait. */
export async function untilProcessed(document: DocumentView, signal: AbortSignal) {
  const params = { id: document.id }
  let latest = document
  for (let waitMs = pollMs.first; latest.status === 'processing'; waitMs *= 1.3) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(waitMs, pollMs.most)))
    signal.throwIfAborted()
    try {
      latest = await api('GET /api/documents/:id', { params })
    } catch (error) {
      if (!isTransient(error)) throw error
    }
  }
  return latest
}
