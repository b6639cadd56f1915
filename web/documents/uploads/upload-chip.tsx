import { RotateCw, X } from 'lucide-react'
import { IconButton } from '../../ui/index.ts'
import { FileChip } from '../file-chip.tsx'
import { formatSize } from '../format-size.ts'
import { isPending, type Upload } from './use-uploads.ts'

function describe({ document, sentShare, sizeBytes }: Upload) {
  if (document?.status === 'ready') return formatSize(sizeBytes)
  if (document || sentShare === 1) return 'Reading…'
  if (sentShare === 0) return 'Waiting…'
  return `${Math.floor(sentShare * 100)}% of ${formatSize(sizeBytes)}`
}

export function UploadChip({ upload, onRemove }: { upload: Upload; onRemove(): void }) {
  const { name, error, retry, sentShare } = upload
  const isBusy = isPending(upload)
  return (
    <FileChip name={name} note={describe(upload)} error={error} isBusy={isBusy}>
      {retry && <IconButton icon={RotateCw} label={`Retry ${name}`} size="small" onClick={retry} />}
      <IconButton icon={X} label={`Remove ${name}`} size="small" onClick={onRemove} />
      {isBusy && sentShare < 1 && <progress aria-label={`Uploading ${name}`} value={sentShare} />}
    </FileChip>
  )
}
