import type { RunView } from '../../../lib/runs/views/schema.ts'
import { FileDownloads } from '../../runs/files/file-downloads.tsx'

/** What a delegate or a skill wrote, at the foot of its card. */
export function ResultFiles({ run }: { run: RunView | undefined }) {
  if (!run?.files) return null
  return (
    <div className="activity-files">
      <FileDownloads holder={{ kind: 'run', id: run.id }} files={run.files} />
    </div>
  )
}
