import type { DocumentView } from '../../../lib/knowledge/schema.ts'
import { Badge, type Column, Spinner, Time } from '../../ui/index.ts'
import { FileIcon } from '../file-chip.tsx'
import { formatSize } from '../format-size.ts'

const badges = {
  processing: (
    <Badge>
      <Spinner /> Reading
    </Badge>
  ),
  ready: <Badge tone="good">Ready</Badge>,
  failed: <Badge tone="danger">Failed</Badge>,
}

export const nameColumn = (onOpen: (document: DocumentView) => void): Column<DocumentView> => ({
  header: 'Name',
  cell: (document) => (
    <div className="document-name">
      <FileIcon name={document.name} />
      <div>
        <button type="button" onClick={() => onOpen(document)}>
          <bdi>{document.name}</bdi>
        </button>
        {document.error && <p className="field-fault">{document.error.detail}</p>}
      </div>
    </div>
  ),
})

export const factColumns: Column<DocumentView>[] = [
  { header: 'Status', cell: ({ status }) => badges[status] },
  { header: 'Size', kind: 'number', cell: ({ sizeBytes }) => formatSize(sizeBytes) },
  { header: 'Added', kind: 'number', cell: ({ createdAt }) => <Time at={createdAt} /> },
]

export const expiryColumn: Column<DocumentView> = {
  header: 'Expires',
  kind: 'number',
  cell: ({ expiresAt }) => expiresAt && <Time at={expiresAt} />,
}
