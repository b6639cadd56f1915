import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { type ErrorCode, type Log, limits, RetinueError } from '../../lib/kernel/index.ts'
import type { Extraction, Extractor } from '../../lib/knowledge/index.ts'
import { forkConfined, isOutOfMemory, type NodeProgram } from '../processes/fork-confined.ts'

export type ReaderReply =
  { extraction: Extraction } | { code: ErrorCode; detail: string } | { fault: unknown }

/** The program is the built `reader.ts`. */
type Options = NodeProgram & {
  log: Log
  bounds?: { timeMs: number; memoryBytes: number }
}
type File = Parameters<Extractor>[0]

const defaultBounds = {
  timeMs: limits.extractionSeconds * 1000,
  memoryBytes: limits.extractionMemoryBytes,
}
/** A start costs more than a small file does. After a large one, the memory is better returned. */
const reuse = { mostFileBytes: 2 ** 20, idleMs: 30_000 }

const tooMuch = ({ name }: File, what: string) =>
  new RetinueError('too_large', `Reading ${name} takes more ${what}. Split it into smaller files.`)

function ask(reader: ChildProcess, file: File, timeMs: number): Promise<ReaderReply> {
  const settled = new AbortController()
  const { signal } = settled
  const fail = (error: unknown) => Promise.reject(error)

  return Promise.race([
    once(reader, 'message', { signal }).then(([reply]) => reply),
    once(reader, 'exit', { signal }).then(([code, endedBy]) =>
      isOutOfMemory(endedBy)
        ? fail(tooMuch(file, 'memory than a file may have'))
        : fail(new Error(`The reader ended with ${endedBy ?? code}.`)),
    ),
    sleep(timeMs, undefined, { signal }).then(() =>
      fail(tooMuch(file, `than ${timeMs / 1000} seconds`)),
    ),
  ]).finally(() => settled.abort())
}

/**
 * Extracts in child processes, one file at a time in each. A parser that hangs, swells or crashes
 * takes only its own process with it, and finds no credential in its environment.
 */
export function readerProcesses({ log, bounds = defaultBounds, ...program }: Options) {
  const readers = new Set<ChildProcess>()
  const idleTimers = new Map<ChildProcess, NodeJS.Timeout>()

  function wake(reader: ChildProcess) {
    clearTimeout(idleTimers.get(reader))
    idleTimers.delete(reader)
    return reader
  }

  function end(reader: ChildProcess) {
    readers.delete(wake(reader))
    reader.kill()
  }

  function start() {
    const reader = forkConfined(program, bounds.memoryBytes)
    readers.add(reader)
    return reader.on('exit', () => end(reader)).on('error', () => end(reader))
  }

  async function read(file: File) {
    const [idle] = idleTimers.keys()
    const reader = idle ? wake(idle) : start()
    try {
      reader.send(file)
      const reply = await ask(reader, file, bounds.timeMs)
      if (file.bytes.length > reuse.mostFileBytes) end(reader)
      else idleTimers.set(reader, setTimeout(end, reuse.idleMs, reader))
      return reply
    } catch (error) {
      end(reader)
      throw error
    }
  }

  const extract: Extractor = async (file) => {
    const reply = await read(file)
    if ('extraction' in reply) return reply.extraction
    if ('code' in reply) throw new RetinueError(reply.code, reply.detail)

    log.error('A parser failed.', reply.fault)
    const detail = `${file.name} could not be read, and may be damaged. Save it anew, then upload it again.`
    throw new RetinueError('unreadable_document', detail)
  }

  return { extract, stop: () => readers.forEach(end) }
}
