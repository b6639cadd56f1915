import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { unreadable } from './refusals.ts'

/** UTF-8, unless a byte order mark says otherwise. A guessed encoding would garble in silence. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes)
  } catch (cause) {
    throw unreadable(
      'This text cannot be decoded: its encoding is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8 (in Excel, "CSV UTF-8"), and upload it again.',
      cause,
    )
  }
}
