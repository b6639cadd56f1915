import { useEffect } from 'react'
import { limits } from '../../../lib/kernel/limits.ts'
import type { DocumentView } from '../../../lib/knowledge/schema.ts'
import { useAll } from '../../api/index.ts'
import { isPending, type Upload, useUploads } from '../../documents/uploads/use-uploads.ts'
import { toastError } from '../../ui/index.ts'
import { useDraft } from './use-draft.ts'

const unseen = 'This agent’s model cannot see images. Remove it, or ask another agent.'
const tooMany = `A message takes ${limits.attachmentsPerMessage} files. Send the rest with the next.`

/** The files of the message that is being written. Like its text, they outlast a reload. */
export function useAttachments(draftKey: string, modelId: string | null) {
  const [stored, store] = useDraft(`files.${draftKey}`)
  const all = useUploads({ initial: (): DocumentView[] => (stored ? JSON.parse(stored) : []) })
  const models = useAll('GET /api/models')
  const model = models.data?.find(({ id, isDefault }) => (modelId ? id === modelId : isDefault))

  const isUnseen = ({ document }: Upload) =>
    document?.format === 'image' && model?.seesImages === false
  const uploads = all.uploads.map((upload) =>
    isUnseen(upload) ? { ...upload, error: unseen } : upload,
  )
  const ready = uploads.flatMap((upload) =>
    isPending(upload) || upload.error ? [] : (upload.document ?? []),
  )

  const toStore = ready.length > 0 ? JSON.stringify(ready) : ''
  useEffect(() => store(toStore), [store, toStore])

  return {
    uploads,
    ready,
    isPending: uploads.some(isPending),
    hasFailed: uploads.some(({ error }) => error),
    remove: all.remove,
    add(files: File[]) {
      const room = Math.max(0, limits.attachmentsPerMessage - uploads.length)
      if (files.length > room) toastError(new Error(tooMany))
      all.add(files.slice(0, room))
    },
    /** Lets go of the other files that are ready, which a skill has taken. */
    keepOnly(kept: { id: string }[]) {
      const takenIds = ready.map(({ id }) => id).filter((id) => !kept.some((one) => one.id === id))
      all.setUploads((now) => now.filter(({ document }) => !takenIds.includes(document?.id ?? '')))
    },
    /** Empties the list, as its files are being sent. The result puts them back. */
    take() {
      const taken = all.uploads
      all.setUploads([])
      return () => all.setUploads((since) => [...taken, ...since])
    },
  }
}
