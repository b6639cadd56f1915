// PDF.js uses these, and Node 20 lacks them.
import 'core-js/actual/array-buffer/transfer-to-fixed-length.js'
import 'core-js/actual/iterator/index.js'
import 'core-js/actual/set/intersection.js'
import 'core-js/actual/url/parse.js'
import { extractFormFields, getDocumentProxy } from 'unpdf'
import { checkPageCount, checkTextLength, locked, unreadable } from '../refusals.ts'
import { mendLigatures } from './mend-ligatures.ts'
import { pageText } from './page-text.ts'

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>

/** Notes in `missing` the kinds of data that PDF.js asks for, none of which is shipped. */
async function open(file: Buffer, missing: Set<string>): Promise<Pdf> {
  class BinaryDataFactory {
    fetch({ kind }: { kind: string }) {
      missing.add(kind)
      return Promise.reject(new Error(`No ${kind} is shipped.`))
    }
  }
  try {
    // PDF.js takes the bytes away from their owner, so it gets a copy. It decodes no image.
    return await getDocumentProxy(new Uint8Array(file), {
      verbosity: 0,
      maxImageSize: 0,
      BinaryDataFactory,
    })
  } catch (error) {
    throw error instanceof Error && error.name === 'PasswordException' ? locked(error) : error
  }
}

/** A font that does not say which letters it draws gives control codes and private characters. */
function isLegible(text: string): boolean {
  const visible = text.replace(/\s/g, '')
  const legible = visible.replace(/[\p{Cc}\p{Co}\uFFFD]/gu, '')
  return legible.length > visible.length * 0.7
}

async function readPages(pdf: Pdf): Promise<string[]> {
  checkPageCount(pdf.numPages)
  const pages: string[] = []
  let chars = 0
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number)
    const text = await mendLigatures(pageText(await page.getTextContent()), page)
    page.cleanup()
    chars += text.length
    checkTextLength(chars)
    pages.push(text)
  }
  // What was typed into a form is no part of its page's text.
  for (const { name, value, pageNumber } of await extractFormFields(pdf)) {
    if (value && value !== 'Off' && pageNumber) pages[pageNumber - 1] += `\n${name}: ${value}`
  }
  return pages
}

/** The text of each page. One that has none says so, lest a reader think that they saw it all. */
export async function readPdf(file: Buffer): Promise<string[]> {
  const missing = new Set<string>()
  const pdf = await open(file, missing)
  const pages = await readPages(pdf).finally(() => pdf.loadingTask.destroy())

  // Without its character map, PDF.js drops a font's text and goes on.
  if (missing.has('cMapUrl')) {
    throw unreadable(
      'This PDF has Chinese, Japanese or Korean text in a font whose character map it does not include. Print it to a new PDF, and upload that.',
    )
  }
  if (!pages.some(isLegible)) {
    const cause = pages.some(Boolean)
      ? "This PDF's fonts do not say which letters they draw, so its text would be garbled."
      : 'This PDF has no text layer: it seems to be a scanned image.'
    throw unreadable(`${cause} Run text recognition (OCR) on it, or attach its pages as images.`)
  }
  return pages.map((text, index) =>
    isLegible(text)
      ? text.replace(/[^\P{Cc}\n\t]/gu, '')
      : `[Page ${index + 1} has no readable text. It may be a scan, a picture or blank.]`,
  )
}
