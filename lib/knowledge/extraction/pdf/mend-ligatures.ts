import { getResolvedPDFJS } from 'unpdf'
import type { PDFPageProxy } from 'unpdf/pdfjs'
import * as z from 'zod'

const arabicWords = /\p{Script=Arabic}+/gu
const isArabic = (text: string) => /^\p{Script=Arabic}+$/u.test(text)
/** The numbers between glyphs only adjust their spacing. */
const Glyphs = z.array(z.union([z.number(), z.object({ unicode: z.string() })]))

/** Each piece of text that the page draws, as the letters of its glyphs from right to left. */
async function drawnPieces(page: PDFPageProxy): Promise<string[][]> {
  const { OPS } = await getResolvedPDFJS()
  const { fnArray, argsArray } = await page.getOperatorList()
  return argsArray
    .filter((_, at) => fnArray[at] === OPS.showText)
    .map(([glyphs]) => Glyphs.parse(glyphs))
    .map((glyphs) => glyphs.flatMap((glyph) => (typeof glyph === 'number' ? [] : glyph.unicode)))
    .map((glyphs) => glyphs.map((letters) => letters.normalize('NFKC')).reverse())
}

function wordsOf(glyphs: string[]): string[][] {
  const words: string[][] = [[]]
  for (const letters of glyphs) {
    if (isArabic(letters)) words.at(-1)?.push(letters)
    else words.push([])
  }
  return words
}

/**
 * PDF.js turns right-to-left text round letter by letter, and so also the letters within one glyph,
 * such as lam-alef. The glyphs show which words that has spoiled.
 */
export async function mendLigatures(text: string, page: PDFPageProxy): Promise<string> {
  if (text.search(arabicWords) < 0) return text
  const mended = new Map<string, string>()
  const pieces = await drawnPieces(page)
  // A word may end with its piece, or go on in the next.
  const pairs = pieces.map((piece, at) => [...piece, ...(pieces[at + 1] ?? [])])
  for (const glyphs of [...pieces, ...pairs].flatMap(wordsOf)) {
    const spoiled = glyphs.map((letters) => [...letters].reverse().join('')).join('')
    // A spelling that is also on the page in its own right is left alone.
    if (mended.get(spoiled) !== spoiled) mended.set(spoiled, glyphs.join(''))
  }
  return text.replace(arabicWords, (word) => mended.get(word) ?? word)
}
