import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useState } from 'react'
import type { DownloadQuery, Downloads } from '../../lib/knowledge/downloads/schema.ts'
import { request, useApi } from '../api/index.ts'
import { countOf, Menu, MenuItem, Spinner, toastError } from '../ui/index.ts'
import { saveBlob } from './save-file.ts'

const mostTablesShown = 10

function nameOf(response: Response): string {
  const disposition = response.headers.get('Content-Disposition') ?? ''
  const [, plain = '', exact] =
    /filename="(.*?)"(?:; filename\*=UTF-8''(.+))?/.exec(disposition) ?? []
  return exact ? decodeURIComponent(exact) : plain
}

function labelOfTable(tables: Downloads['tables'], index: number): string {
  const { name, rows = 0 } = tables[index] ?? {}
  if (tables.length === 1) return `CSV (${countOf(rows, 'row')})`
  return `CSV: ${name ?? `table ${index + 1}`} (${countOf(rows, 'row')})`
}

type Props = {
  runId: string
  /** `button` is for a menu that stands among buttons. Otherwise it is an icon. */
  look?: 'button'
}

/** Saves a run's result, or a reply in a chat, as a file. */
export function DownloadMenu({ runId, look }: Props) {
  const params = { id: runId }
  // A thread has a menu on every reply, so each asks for its tables only once it is opened.
  const [wasOpened, setWasOpened] = useState(false)
  const downloads = useApi('GET /api/runs/:id/downloads', {
    params,
    options: { enabled: wasOpened },
  })
  const tables = downloads.data?.tables ?? []

  const saving = useMutation({
    // A plain link would show no reason for a download that is refused.
    async mutationFn(query: Partial<DownloadQuery>) {
      const response = await request('GET /api/runs/:id/download', { params, query })
      saveBlob(nameOf(response), await response.blob())
    },
    onError: toastError,
  })

  const trigger = look && (
    <>
      {saving.isPending ? <Spinner /> : <Download />}
      Download
    </>
  )
  return (
    <Menu
      label="Download"
      icon={Download}
      busy={saving.isPending}
      trigger={trigger}
      look={look}
      onOpen={() => setWasOpened(true)}
    >
      <MenuItem onSelect={() => saving.mutate({ format: 'markdown' })}>Markdown</MenuItem>
      <MenuItem onSelect={() => saving.mutate({ format: 'docx' })}>Word (DOCX)</MenuItem>
      {look && <MenuItem onSelect={() => saving.mutate({ format: 'json' })}>JSON</MenuItem>}
      {tables.slice(0, mostTablesShown).map((_, index) => (
        // A result never changes, so the index is a sound key.
        <MenuItem key={index} onSelect={() => saving.mutate({ format: 'csv', table: index + 1 })}>
          {labelOfTable(tables, index)}
        </MenuItem>
      ))}
      {downloads.isError && (
        <MenuItem onSelect={() => saving.mutate({ format: 'csv' })}>CSV</MenuItem>
      )}
    </Menu>
  )
}
