import { limits, RetinueError } from '../../kernel/index.ts'
import { csvOfRows } from '../../money/index.ts'
import type { DownloadFormat, DownloadQuery, Downloads } from './schema.ts'

/** A result as a value, and as people read it. */
type Downloadable = { output: unknown; markdown: string }

export const fileTypes = {
  markdown: { extension: 'md', mediaType: 'text/markdown' },
  json: { extension: 'json', mediaType: 'application/json' },
  csv: { extension: 'csv', mediaType: 'text/csv' },
  docx: {
    extension: 'docx',
    mediaType: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  },
} satisfies Record<DownloadFormat, object>

/** Without it, Excel reads UTF-8 as the computer's own code page. */
const byteOrderMark = '\uFEFF'

const tablesOf = async ({ output }: Downloadable) =>
  (await import('./find-tables.ts')).findTables(output)
const fitsDocx = ({ markdown }: Downloadable) => markdown.length <= limits.docxChars

export async function describeDownloads(result: Downloadable): Promise<Downloads> {
  const tables = (await tablesOf(result))
    .slice(0, limits.pageItems)
    .map(({ name, grid }) => ({ name: name ?? null, rows: grid.length - 1 }))
  const formats: DownloadFormat[] = ['markdown', 'json']
  if (fitsDocx(result)) formats.push('docx')
  if (tables.length > 0) formats.push('csv')
  return { formats, tables }
}

async function csvOfTable(result: Downloadable, number: number): Promise<string> {
  const tables = await tablesOf(result)
  const table = tables[number - 1]
  if (table) return `${byteOrderMark}${csvOfRows(table.grid, table.separator ?? ',')}\r\n`
  throw new RetinueError(
    'invalid_input',
    tables.length === 0
      ? 'This result has no table or list to make CSV of. Download it as Markdown or DOCX.'
      : `This result has no table ${number}. Ask for one from 1 to ${tables.length}.`,
  )
}

async function docxOf(result: Downloadable): Promise<Uint8Array> {
  if (!fitsDocx(result)) {
    const most = limits.docxChars.toLocaleString('en-US')
    throw new RetinueError(
      'too_large',
      `A DOCX download may have ${most} characters at most. Download this as Markdown or CSV.`,
    )
  }
  const { writeDocx } = await import('./docx/write-docx.ts')
  return writeDocx(result.markdown)
}

/** `stem` is the file's name, less its extension. */
export async function writeDownload(
  result: Downloadable,
  stem: string,
  { format, table }: DownloadQuery,
) {
  const { extension, mediaType } = fileTypes[format]
  const name = `${stem}${format === 'csv' && table > 1 ? `-${table}` : ''}.${extension}`
  if (format === 'docx') return { name, mediaType, bytes: await docxOf(result) }

  const text = format === 'csv' ? await csvOfTable(result, table) : textOfDownload(result, format)
  return { name, mediaType: `${mediaType}; charset=utf-8`, bytes: Buffer.from(text) }
}

export const textOfDownload = ({ output, markdown }: Downloadable, format: 'markdown' | 'json') =>
  format === 'markdown' ? markdown : JSON.stringify(output, null, 2)
