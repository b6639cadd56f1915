import mammoth from 'mammoth'
import { decodeText } from '../decode-text.ts'
import { htmlToMarkdown } from '../markup/html-to-markdown.ts'
import { checkElementCount, walkMarkup } from '../markup/tree.ts'
import { type Parts, repack } from './parts.ts'

const options = {
  styleMap: ["p[style-name='Title'] => h1:fresh", 'comment-reference => sup'],
  includeEmbeddedStyleMap: false,
  // A picture is never read, and leaves only its description.
  convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
}

/** The arrow with which mammoth links a note back to its mark. */
const backLink = / <a href="#(?:footnote|endnote|comment)-ref-[^"]*">↑<\/a>/g

export async function readDocx(parts: Parts): Promise<string> {
  // mammoth builds a tree of each part, whatever its size.
  let elements = 0
  for (const part of parts.values()) {
    walkMarkup(decodeText(part), 'xml', { open: () => checkElementCount(++elements) })
  }
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(repack(parts)) }, options)
  return htmlToMarkdown(value.replace(backLink, ''))
}
