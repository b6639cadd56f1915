type Bounds = {
  maxBytes: number
  tooLarge(): Error
  /** Turns a failure of the connection into the error that the reader gets. */
  explain(error: unknown): unknown
  onEnd(): void
}

/** Passes on a decompressed body as it is read, up to the bound, and fails if more follows. */
export function boundBody(body: ReadableStream<Uint8Array>, bounds: Bounds) {
  const reader = body.getReader()
  let room = bounds.maxBytes

  async function stop() {
    bounds.onEnd()
    await reader.cancel().catch(() => {})
  }

  async function pull(controller: ReadableStreamDefaultController<Uint8Array>) {
    if (room < 0) throw bounds.tooLarge()
    const { done, value } = await reader.read().catch((error) => {
      bounds.onEnd()
      throw bounds.explain(error)
    })
    if (done) {
      bounds.onEnd()
      return controller.close()
    }
    controller.enqueue(value.subarray(0, room))
    room -= value.length
    if (room < 0) await stop()
  }

  // An error discards what is queued, so nothing is read ahead.
  return new ReadableStream<Uint8Array>({ pull, cancel: stop }, { highWaterMark: 0 })
}
