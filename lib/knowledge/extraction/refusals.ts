import { limits, RetinueError } from '../../kernel/index.ts'

export const unreadable = (message: string, cause?: unknown) =>
  new RetinueError('unreadable_document', message, { cause })

export const tooLarge = (message: string) => new RetinueError('too_large', message)

export const locked = (cause?: unknown) =>
  unreadable(
    'This file is encrypted and needs a password to open. Save a copy without the password, and upload that.',
    cause,
  )

export const damaged = (cause?: unknown) =>
  unreadable(
    'This file is damaged or incomplete, so it cannot be opened. Save or download it again, and upload the new copy.',
    cause,
  )

export const unsupported = (what = 'This type of file') =>
  unreadable(
    `${what} is not supported. Upload a PDF, DOCX, XLSX, PPTX, CSV, HTML, Markdown, text, VTT or SRT file, or a PNG, JPEG, GIF or WebP image.`,
  )

export const inMegabytes = (bytes: number) => `${bytes / 2 ** 20} MB`
export const inDigits = (count: number) => count.toLocaleString('en-US')

export function checkTextLength(chars: number) {
  if (chars <= limits.extractedChars) return
  throw tooLarge(
    `A document may hold ${inDigits(limits.extractedChars)} characters of text at most. Split it into several files.`,
  )
}

export function checkPageCount(count: number) {
  if (count <= limits.documentPages) return
  throw tooLarge(
    `A document may have ${inDigits(limits.documentPages)} pages, slides or sheets at most, and this has ${inDigits(count)}. Split it into several files.`,
  )
}

export function checkCellCount(count: number) {
  if (count <= limits.documentCells) return
  throw tooLarge(
    `The tables of a document may span ${inDigits(limits.documentCells)} cells at most, empty ones included. Delete stray cells far from the data, or split the file.`,
  )
}
