import type { Excerpt } from './schema.ts'

export function cutTo(mostBytes: number, text: string): Excerpt {
  const wholeBytes = Buffer.byteLength(text)
  if (wholeBytes <= mostBytes) return { text, wholeBytes: null }

  // It writes whole characters only, and reads no more of the text than fits.
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(mostBytes))
  return { text: text.slice(0, read), wholeBytes }
}
