export type Stream = 'stdout' | 'stderr'

/** Keeps what a job prints, up to so many bytes over both streams. */
export function boundedOutput(mostBytes: number) {
  const chunks: Record<Stream, Uint8Array[]> = { stdout: [], stderr: [] }
  const textOf = (stream: Stream) => Buffer.concat(chunks[stream]).toString()
  let room = mostBytes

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
