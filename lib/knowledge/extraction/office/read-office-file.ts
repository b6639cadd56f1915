import { unsupported } from '../refusals.ts'
import { unpackParts } from './parts.ts'

export async function readOfficeFile(file: Buffer) {
  const parts = await unpackParts(file)
  if ([...parts.keys()].some((path) => /^word\/document\d*\.xml$/.test(path))) {
    const { readDocx } = await import('./read-docx.ts')
    return { format: 'docx' as const, pages: [await readDocx(parts)] }
  }
  if (parts.has('xl/workbook.xml')) {
    const { readXlsx } = await import('./read-xlsx.ts')
    return { format: 'xlsx' as const, pages: await readXlsx(parts) }
  }
  if (parts.has('ppt/presentation.xml')) {
    const { readPptx } = await import('./read-pptx.ts')
    return { format: 'pptx' as const, pages: readPptx(parts) }
  }
  throw unsupported('A zip archive, or a format kept in one (OpenDocument, Pages, EPUB, XLSB),')
}
