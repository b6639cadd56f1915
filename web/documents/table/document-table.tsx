import { Download, Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { DocumentView } from '../../../lib/knowledge/schema.ts'
import { api, download } from '../../api/index.ts'
import { type Column, Confirm, Loaded, LoadMore, Menu, MenuItem, Table } from '../../ui/index.ts'
import { PreviewDialog } from '../preview-dialog.tsx'
import { refreshDocuments, useDocuments } from '../use-documents.ts'
import { expiryColumn, factColumns, nameColumn } from './columns.tsx'
import { RenameDialog } from './rename-dialog.tsx'

type Opened = { to: 'preview' | 'rename' | 'delete'; document: DocumentView }
type Props = { libraryId?: string; mayChange: boolean; whenEmpty: ReactNode }

async function remove({ id }: DocumentView) {
  await api('DELETE /api/documents/:id', { params: { id } })
  await refreshDocuments()
}

/** A library's documents or, with no library, one's own attachments. */
export function DocumentTable({ libraryId, mayChange, whenEmpty }: Props) {
  const documents = useDocuments(libraryId)
  const [opened, open] = useState<Opened>()
  const close = () => open(undefined)

  const actionColumn: Column<DocumentView> = {
    header: 'Actions',
    kind: 'actions',
    cell: (document) => (
      <Menu label={`Actions for ${document.name}`}>
        <MenuItem
          icon={Download}
          onSelect={() => download('GET /api/documents/:id/file', { params: { id: document.id } })}
        >
          Download
        </MenuItem>
        {mayChange && (
          <>
            <MenuItem
              icon={Pencil}
              disabled={document.status === 'processing'}
              onSelect={() => open({ to: 'rename', document })}
            >
              Rename
            </MenuItem>
            <MenuItem icon={Trash2} danger onSelect={() => open({ to: 'delete', document })}>
              Delete
            </MenuItem>
          </>
        )}
      </Menu>
    ),
  }
  const columns = [
    nameColumn((document) => open({ to: 'preview', document })),
    ...factColumns,
    ...(libraryId ? [] : [expiryColumn]),
    actionColumn,
  ]

  return (
    <>
      <Loaded query={documents}>
        {(rows) =>
          rows.length === 0 ? (
            whenEmpty
          ) : (
            <Table label="Documents" columns={columns} rows={rows} rowKey={({ id }) => id} />
          )
        }
      </Loaded>
      <LoadMore query={documents} />

      {opened?.to === 'preview' && <PreviewDialog {...opened.document} onClose={close} />}
      {opened?.to === 'rename' && <RenameDialog document={opened.document} onClose={close} />}
      {opened?.to === 'delete' && (
        <Confirm
          title={`Delete ${opened.document.name}?`}
          confirmLabel="Delete"
          onConfirm={() => remove(opened.document)}
          onClose={close}
        >
          The file and its text are erased. Answers that were made from it stay.
        </Confirm>
      )}
    </>
  )
}
