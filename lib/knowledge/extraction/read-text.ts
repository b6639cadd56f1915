import { decodeText } from './decode-text.ts'
import type { TextFormat } from './identify.ts'
import { unreadable, unsupported } from './refusals.ts'

function decodePlainText(bytes: Uint8Array): string {
  const text = decodeText(bytes)
  if (text.includes('\0')) {
    throw unreadable(
      'This file has null characters, so it is binary data, or text in the UTF-16 encoding without a byte order mark. Save it as UTF-8 text, and upload it again.',
    )
  }
  return text
}

/** Source code and the like have too many extensions to list, so whatever is text is taken. */
function decodeUnknown(bytes: Uint8Array): string {
  try {
    return decodePlainText(bytes)
  } catch {
    throw unsupported('This file is not text in the UTF-8 encoding, and its type')
  }
}

function formatOfContent(text: string): TextFormat {
  if (text.startsWith('WEBVTT')) return 'transcript'
  return /^\s*<(!doctype )?html[\s>]/i.test(text.slice(0, 1024)) ? 'html' : 'text'
}

export async function readText(named: TextFormat | 'unknown', bytes: Uint8Array) {
  const text = named === 'unknown' ? decodeUnknown(bytes) : decodePlainText(bytes)
  const format = named === 'unknown' ? formatOfContent(text) : named

  if (format === 'transcript') {
    const { readTranscript } = await import('./read-transcript.ts')
    return { format, pages: [readTranscript(text)] }
  }
  if (format === 'html') {
    const { htmlToMarkdown } = await import('./markup/html-to-markdown.ts')
    return { format, pages: [htmlToMarkdown(text)] }
  }
  return { format, pages: [text] }
}
