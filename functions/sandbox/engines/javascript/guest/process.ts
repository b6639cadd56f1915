import type { Bytes } from './bytes.ts'
import type { Host } from './host.ts'

type Listener = (chunk?: unknown) => void

export function guestProcess(host: Host, bytes: Bytes, format: (...values: unknown[]) => string) {
  const { argv, env, cwd } = host('settings')

  function standardInput() {
    let encoding: BufferEncoding | undefined
    const chunks = () => {
      const all = bytes.fromLatin1(host('readFile', '/dev/stdin', 'latin1'))
      return all.length === 0 ? [] : [encoding ? all.toString(encoding) : all]
    }
    const stdin = {
      fd: 0,
      resume: () => stdin,
      setEncoding(name: BufferEncoding) {
        encoding = name
        return stdin
      },
      on(event: string, listener: Listener) {
        // The end comes a turn later than the data, whichever was listened for first.
        if (event === 'data')
          queueMicrotask(() => Promise.all(chunks().map((chunk) => listener(chunk))))
        if (event === 'end' || event === 'close') setTimeout(listener)
        return stdin
      },
      async *[Symbol.asyncIterator]() {
        yield* chunks()
      },
    }
    return stdin
  }

  const writerTo = (stream: 'stdout' | 'stderr') => ({
    write(chunk: string | Uint8Array, ...rest: unknown[]) {
      const text = typeof chunk === 'string' ? chunk : bytes.globals.Buffer.from(chunk).toString()
      host('print', stream, text)
      const done = rest.at(-1)
      if (typeof done === 'function') queueMicrotask(() => done())
      return true
    },
  })

  const exitListeners: Listener[] = []
  function emitExit() {
    for (const listener of exitListeners.splice(0)) listener(process.exitCode)
  }

  /** No signal ever comes, and an error that nothing catches always fails the script. */
  function on(event: string, listener: Listener): unknown {
    if (event === 'exit') exitListeners.push(listener)
    return process
  }

  const process = {
    argv,
    env,
    platform: 'linux',
    exitCode: 0,
    stdin: standardInput(),
    stdout: writerTo('stdout'),
    stderr: writerTo('stderr'),
    on,
    once: on,
    cwd: (): string => cwd,
    nextTick: (work: () => void) => queueMicrotask(work),
    exit(status?: number): never {
      process.exitCode = status ?? process.exitCode
      emitExit()
      host('exit', process.exitCode)
      throw new Error('The script has ended.')
    },
  }

  const log = (...values: unknown[]) => host('print', 'stdout', `${format(...values)}\n`)
  const error = (...values: unknown[]) => host('print', 'stderr', `${format(...values)}\n`)
  const assert = (isTrue: unknown, ...values: unknown[]) =>
    isTrue || error('Assertion failed', ...values)
  const startedAt = new Map<string, number>()
  const console = {
    ...{ log, info: log, debug: log, dir: log, table: log, error, warn: error, assert },
    group: (...values: unknown[]) => values.length > 0 && log(...values),
    groupEnd() {},
    time: (label = 'default') => void startedAt.set(label, Date.now()),
    timeEnd: (label = 'default') => log(`${label}: ${Date.now() - (startedAt.get(label) ?? 0)}ms`),
  }
  return { process, console, emitExit }
}
