import { hasCode } from '../../kernel/index.ts'

/** The start of a body, and whether there was more. The rest is never downloaded. */
export async function readUpTo(
  response: Response,
  maxBytes: number,
): Promise<{ bytes: Uint8Array; isCut: boolean }> {
  const chunks: Uint8Array[] = []
  let sizeBytes = 0
  let isCut = false
  try {
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk)
      sizeBytes += chunk.length
      isCut = sizeBytes > maxBytes
      if (isCut) break
    }
  } catch (error) {
    // The guard's own bound came first.
    if (!hasCode(error, 'too_large')) throw error
    isCut = true
  }
  return { bytes: Buffer.concat(chunks, Math.min(sizeBytes, maxBytes)), isCut }
}
