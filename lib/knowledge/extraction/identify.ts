import { extname } from 'node:path'
import { locked, unreadable, unsupported } from './refusals.ts'

export type TextFormat = 'csv' | 'html' | 'markdown' | 'transcript' | 'text'
/** `zip` may turn out to be any of the Office formats, and `unknown` to be text. */
export type Container = 'pdf' | 'zip' | 'image' | TextFormat | 'unknown'

const textExtensions: Record<TextFormat, string[]> = {
  csv: ['csv', 'tsv', 'tab', 'psv'],
  html: ['html', 'htm', 'xhtml'],
  markdown: ['md', 'markdown', 'mdx'],
  transcript: ['vtt', 'srt'],
  text: ['txt', 'text', 'log', 'json', 'jsonl', 'xml', 'yaml', 'yml'],
}
const binaryExtensions = /^(pdf|(doc|xls|ppt)[xm]?|png|jpe?g|gif|webp)$/
const oldOfficeStreams = {
  WordDocument: 'docx',
  'PowerPoint Document': 'pptx',
  Workbook: 'xlsx',
}

const compoundFile = '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'
const image = /^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s

/** Office keeps both its old formats and its encrypted files in one container, of named streams. */
function refuseCompoundFile(file: Buffer) {
  const hasStream = (name: string) => file.includes(Buffer.from(name, 'utf16le'))
  if (hasStream('EncryptedPackage')) return locked()
  const [, modern] = Object.entries(oldOfficeStreams).find(([name]) => hasStream(name)) ?? []
  if (!modern) return unsupported()
  return unreadable(
    `This is an old Office file (.${modern.slice(0, 3)}), which is not supported. Save it as .${modern}, and upload that.`,
  )
}

/** By the first bytes, since names are often wrong. The name only tells kinds of text apart. */
export function identify(name: string, file: Buffer): Container {
  const extension = extname(name.trim()).slice(1).toLowerCase()
  const start = file.toString('latin1', 0, 1024)

  // Readers accept a PDF with something before its header, but a text may just mention one.
  if (start.startsWith('%PDF-') || (extension === 'pdf' && start.includes('%PDF-'))) return 'pdf'
  if (start.startsWith('PK\x03\x04')) return 'zip'
  if (image.test(start)) return 'image'
  if (start.startsWith(compoundFile)) throw refuseCompoundFile(file)
  if (start.startsWith('{\\rtf')) {
    throw unreadable('This is an RTF file, which is not supported. Save it as .docx or PDF.')
  }
  if (binaryExtensions.test(extension)) {
    throw unreadable(
      `This file is named .${extension}, but its content is not of that type: it is damaged or misnamed. Save it again, or give it its true extension.`,
    )
  }
  const formats = Object.keys(textExtensions) as TextFormat[]
  return formats.find((format) => textExtensions[format].includes(extension)) ?? 'unknown'
}
