import { lazy, Suspense, useState } from 'react'
import { FileIcon } from '../../documents/file-chip.tsx'
import type { SentFile } from '../live/conversation.ts'

const PreviewDialog = lazy(async () => ({
  default: (await import('../../documents/preview-dialog.tsx')).PreviewDialog,
}))

export function SentFiles({ files }: { files: SentFile[] }) {
  const [opened, open] = useState<SentFile>()
  return (
    <>
      <div className="file-chips">
        {files.map((file) => (
          <button key={file.id} type="button" className="file-chip" onClick={() => open(file)}>
            <FileIcon name={file.name} />
            <strong className="truncate" dir="auto" title={file.name}>
              {file.name}
            </strong>
          </button>
        ))}
      </div>
      <Suspense>{opened && <PreviewDialog {...opened} onClose={() => open(undefined)} />}</Suspense>
    </>
  )
}
