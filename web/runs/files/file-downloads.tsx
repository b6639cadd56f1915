import '../../documents/documents.css'
import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import type { AreaFile } from '../../../lib/tools/schema.ts'
import { request } from '../../api/index.ts'
import { formatSize } from '../../documents/format-size.ts'
import { saveBlob } from '../../downloads/save-file.ts'
import { Spinner, Time, toastError } from '../../ui/index.ts'
import { VisibleText } from '../tool-calls/visible-text.tsx'

type Holder = { kind: 'thread' | 'run'; id: string }

type File = AreaFile & { writtenAt?: string }

const endpoints = {
  thread: 'GET /api/threads/:id/files/download',
  run: 'GET /api/runs/:id/files/download',
} as const

function FileDownload({ holder, file }: { holder: Holder; file: File }) {
  const { path, sizeBytes, writtenAt } = file
  const saving = useMutation({
    // A plain link would show no reason for a file that has been deleted since.
    async mutationFn() {
      const input = { params: { id: holder.id }, query: { path } }
      const response = await request(endpoints[holder.kind], input)
      saveBlob(path.slice(path.lastIndexOf('/') + 1), await response.blob())
    },
    onError: toastError,
  })
  return (
    <button type="button" className="file-chip" title={path} onClick={() => saving.mutate()}>
      {saving.isPending ? <Spinner /> : <Download />}
      <span className="visually-hidden">Download</span>
      <div>
        <strong className="truncate">
          <VisibleText text={path} />
        </strong>
        <p>
          {formatSize(sizeBytes)}
          {writtenAt && (
            <>
              {' · '}
              <Time at={writtenAt} />
            </>
          )}
        </p>
      </div>
    </button>
  )
}

/** Files that agents wrote. Each is saved as it is now, and never shown in the page. */
export const FileDownloads = ({ holder, files }: { holder: Holder; files: File[] }) => (
  <div className="file-chips">
    {files.map((file) => (
      <FileDownload key={file.path} holder={holder} file={file} />
    ))}
  </div>
)
