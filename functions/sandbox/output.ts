export type Stream = 'stdout' | 'stderr'

/** Keeps what a job prints, up to so many bytes over both streams. */
export function boundedOutput(mostBytes: number) {
  const chunks: Record<Stream, Uint8Array[]> = { stdout: [], stderr: [] }
  let room = mostBytes

  // A cut may halve a secret, which could then no longer be recognised and scrubbed.
  function textOf(stream: Stream) {
    const text = Buffer.concat(chunks[stream]).toString()
    return room < 0 ? text.slice(0, mostBytes / 16) : text
  }

  return {
    /** False once there has been too much. */
    add(stream: Stream, bytes: Uint8Array) {
      if (room > 0) chunks[stream].push(bytes.subarray(0, room))
      room -= bytes.length
      return room >= 0
    },
    read: () => ({ stdout: textOf('stdout'), stderr: textOf('stderr') }),
  }
}
