import { hasCode } from '../../../kernel/index.ts'
import { decodeText } from '../../../knowledge/index.ts'

/** Undefined for a binary file. */
export function textOfFile(bytes: Uint8Array): string | undefined {
  try {
    const text = decodeText(bytes)
    return text.includes('\0') ? undefined : text
  } catch (error) {
    if (hasCode(error, 'unreadable_document')) return undefined
    throw error
  }
}
