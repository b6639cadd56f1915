import { limits, RetinueError } from '../../kernel/index.ts'
import type { Extraction } from '../schema.ts'
import { type Container, identify } from './identify.ts'
import { checkTextLength, damaged, inMegabytes, tooLarge, unreadable } from './refusals.ts'

type TextExtraction = Exclude<Extraction, { format: 'image' }>
type Paged = { format: TextExtraction['format']; pages: string[] }

const pageBreak = '\n\n'

function joinPages({ format, pages }: Paged): TextExtraction {
  const pageStarts: number[] = []
  let offset = 0
  for (const page of pages) {
    pageStarts.push(offset)
    checkTextLength(offset + page.length)
    offset += page.length + pageBreak.length
  }
  const text = pages.join(pageBreak)
  if (text.trim()) return { format, text, pageStarts }
  throw unreadable(
    'This file has no text in it. If its content is pictures, attach them as images, or run text recognition (OCR) on it first.',
  )
}

/** Each reader brings its libraries, so it is loaded only for a file of its kind. */
async function readerOf(container: Container): Promise<(file: Buffer) => Promise<Extraction>> {
  switch (container) {
    case 'image': {
      const { readImage } = await import('./read-image.ts')
      return async (file) => readImage(file)
    }
    case 'pdf': {
      const { readPdf } = await import('./pdf/read-pdf.ts')
      return async (file) => joinPages({ format: 'pdf', pages: await readPdf(file) })
    }
    case 'zip': {
      const { readOfficeFile } = await import('./office/read-office-file.ts')
      return async (file) => joinPages(await readOfficeFile(file))
    }
    default: {
      const { readText } = await import('./read-text.ts')
      return async (file) => joinPages(await readText(container, file))
    }
  }
}

/** What a file holds. Throws `unreadable_document` or `too_large`, with the cause and the way out. */
export async function extract({ name, bytes }: { name: string; bytes: Uint8Array }) {
  if (bytes.length === 0) throw unreadable('This file is empty. Check it, and upload it again.')
  if (bytes.length > limits.documentBytes) {
    throw tooLarge(`A file may be ${inMegabytes(limits.documentBytes)} at most. Split it.`)
  }
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const read = await readerOf(identify(name, file))
  try {
    return await read(file)
  } catch (error) {
    // A parser does no input or output, so whatever it throws is about the file.
    throw error instanceof RetinueError ? error : damaged(error)
  }
}
