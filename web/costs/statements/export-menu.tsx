import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ExportQuery } from '../../../lib/money/exports/schema.ts'
import { api, download } from '../../api/index.ts'
import { Menu, MenuItem, Spinner, toast, toastError } from '../../ui/index.ts'

type Format = Pick<ExportQuery, 'format' | 'decimal'>

const formats: (Format & { label: string })[] = [
  { label: 'Calls as CSV', format: 'csv', decimal: 'point' },
  { label: 'Calls as CSV, decimal commas', format: 'csv', decimal: 'comma' },
  { label: 'Calls as FOCUS 1.2', format: 'focus', decimal: 'point' },
]

type Props = {
  /** The days, and any owners to keep to. */
  query: Omit<ExportQuery, keyof Format>
  /** Items to list first. */
  children?: ReactNode
}

export function ExportMenu({ query, children }: Props) {
  const exporting = useMutation({
    // The browser shows no reason for a download that is refused, so the reason is asked for first.
    async mutationFn({ format, decimal }: Format) {
      const input = { query: { ...query, format, decimal } }
      const { fileName } = await api('GET /api/costs/export/plan', input)
      download('GET /api/costs/export', input)
      return fileName
    },
    onSuccess: (fileName) => toast(`Downloading ${fileName}`),
    onError: toastError,
  })

  const trigger = (
    <>
      {exporting.isPending ? <Spinner /> : <Download />}
      Export
    </>
  )
  return (
    <Menu label="Export" trigger={trigger} look="button">
      {children}
      {formats.map((choice) => (
        <MenuItem key={choice.label} onSelect={() => exporting.mutate(choice)}>
          {choice.label}
        </MenuItem>
      ))}
    </Menu>
  )
}
