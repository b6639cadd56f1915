// Even if all of it is escapes, it outlasts a result, so it is scrubbed of secrets before it is cut.
const keptBytes = 256 * 1024

const firstText = /"text"\s*:\s*"((?:[^"\\]|\\u[\da-f]{4}|\\[^u])*)/i

/** Keeps the start of the latest answer. One that is too large never parses, but may be of use. */
export function keepAnswerStart() {
  let latest: Uint8Array[] = []

  function watch(response: Response): Response {
    if (!response.body || !response.ok) return response
    const chunks: Uint8Array[] = []
    let sizeBytes = 0
    const keep = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        if (sizeBytes < keptBytes) chunks.push(chunk)
        sizeBytes += chunk.length
        if (sizeBytes >= keptBytes) latest = chunks
        controller.enqueue(chunk)
      },
    })
    return new Response(response.body.pipeThrough(keep), response)
  }

  function read(): string | undefined {
    const start = new TextDecoder().decode(Buffer.concat(latest).subarray(0, keptBytes), {
      stream: true,
    })
    const [, escaped] = firstText.exec(start) ?? []
    try {
      return escaped && JSON.parse(`"${escaped}"`)
    } catch {
      return undefined
    }
  }
  return { watch, read }
}
