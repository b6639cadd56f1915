import type { RunView } from '../../../lib/runs/views/schema.ts'
import { api, type Reply } from '../../api/index.ts'
import { Failed, Section } from '../../ui/index.ts'
import { type Pulse, useFollowed } from '../page/use-followed.ts'
import { FileDownloads } from './file-downloads.tsx'

const leastPollMs = 5000

export function RunFiles({ view: { id, threadId }, pulse }: { view: RunView; pulse: Pulse }) {
  const slowly = { ...pulse, pollMs: pulse.pollMs && leastPollMs }
  const files = useFollowed<Reply<'GET /api/runs/:id/files'>>(['files', id], slowly, (_, signal) =>
    api('GET /api/runs/:id/files', { params: { id }, signal }),
  )
  if (!files.data && files.error) return <Failed error={files.error} onRetry={files.refetch} />
  if (!files.data?.items.length) return null

  const description = threadId
    ? 'All that agents have written in its chat.'
    : 'All that agents have written in its tree of runs.'
  return (
    <Section title="Files" description={description}>
      <FileDownloads holder={{ kind: 'run', id }} files={files.data.items} />
    </Section>
  )
}
