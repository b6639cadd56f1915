import { useState } from 'react'
import { limits } from '../../../lib/kernel/limits.ts'
import type { DocumentView } from '../../../lib/knowledge/schema.ts'
import { api, isTransient, newIdempotencyKey } from '../../api/index.ts'
import { formatSize } from '../format-size.ts'
import { untilProcessed, uploadFile } from './upload-file.ts'

/** A file on its way to being a document. With neither a document nor an error, it is being sent. */
export type Upload = {
  key: string
  name: string
  sizeBytes: number
  sentShare: number
  document?: DocumentView
  error?: string
  /** Set if sending it again may help. */
  retry?(): void
  abort?(): void
}

export const isPending = ({ document, error }: Upload) => !error && document?.status !== 'ready'

function uploadOf(document: DocumentView): Upload {
  const { id, name, sizeBytes } = document
  return { key: id, name, sizeBytes, sentShare: 1, document }
}

function faultOf({ size }: File) {
  if (size === 0) return 'The file is empty.'
  if (size <= limits.documentBytes) return undefined
  return `A file may be ${formatSize(limits.documentBytes)} at most. Split it, or send a smaller one.`
}

/** Nobody is waiting for this, and an attachment that it misses expires. */
const discard = ({ id }: DocumentView) =>
  api('DELETE /api/documents/:id', { params: { id } }).catch(() => {})

type Options = {
  libraryId?: string
  initial?(): DocumentView[]
  /** Takes the document over as soon as it has arrived or is ready. It then leaves the list. */
  handOver?: { when: 'arrived' | 'ready'; to(document: DocumentView): unknown }
}

export function useUploads({ libraryId, initial, handOver }: Options = {}) {
  const [uploads, setUploads] = useState(() => initial?.().map(uploadOf) ?? [])
  const forget = (key: string) => setUploads((all) => all.filter((upload) => upload.key !== key))

  async function send(key: string, file: File) {
    const change = (changes: Partial<Upload>) =>
      setUploads((all) => all.map((one) => (one.key === key ? { ...one, ...changes } : one)))
    const cancelling = new AbortController()
    const { signal } = cancelling
    change({ sentShare: 0, error: undefined, retry: undefined, abort: () => cancelling.abort() })

    try {
      const onProgress = (sentShare: number) => change({ sentShare })
      let document = await uploadFile(file, libraryId, { signal, onProgress })
      if (signal.aborted) return await discard(document)
      if (handOver?.when !== 'arrived') {
        change({ document })
        document = await untilProcessed(document, signal)
        change({ document, error: document.error?.detail })
      }
      if (!handOver || document.error || signal.aborted) return
      await handOver.to(document)
      forget(key)
    } catch (error) {
      const retry = isTransient(error) ? () => send(key, file) : undefined
      change({ error: error instanceof Error ? error.message : String(error), retry })
    }
  }

  return {
    uploads,
    setUploads,
    add(files: File[]) {
      for (const file of files) {
        const key = newIdempotencyKey()
        const error = faultOf(file)
        const upload = { key, name: file.name, sizeBytes: file.size, sentShare: 0, error }
        setUploads((all) => [...all, upload])
        if (!error) void send(key, file)
      }
    },
    /** Stops it, and deletes what has arrived of it. */
    remove({ key, document, abort }: Upload) {
      abort?.()
      forget(key)
      if (document) void discard(document)
    },
  }
}
