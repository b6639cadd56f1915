import type { Host } from './host.ts'

type Listener = (line?: string) => void

/** `node:readline`, over standard input. There is no other stream, and nobody to ask. */
export function guestReadline(host: Host) {
  function createInterface() {
    const text = host('readFile', '/dev/stdin', 'utf8')
    const lines = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
    let isClosed = false

    function* unread() {
      for (const line of lines) if (!isClosed) yield line
    }

    return {
      on(event: string, listener: Listener) {
        // The end comes a turn later than the lines, whichever was listened for first.
        if (event === 'close') setTimeout(listener)
        if (event !== 'line') return this
        queueMicrotask(() => Promise.all(Array.from(unread(), (line) => listener(line))))
        return this
      },
      close() {
        isClosed = true
      },
      async *[Symbol.asyncIterator]() {
        yield* unread()
      },
    }
  }
  return { createInterface }
}
