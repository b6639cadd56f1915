import type { guestAbort } from './abort.ts'
import type { guestBytes } from './bytes.ts'
import type { guestClone } from './clone.ts'
import type { guestCrypto } from './crypto.ts'
import type { guestFetch } from './fetch.ts'
import type { guestFiles } from './files.ts'
import type { guestFormat } from './format.ts'
import type { Host } from './host.ts'
import type { guestLocales } from './locales.ts'
import type { guestProcess } from './process.ts'
import type { guestReadline } from './readline.ts'
import type { Compile, guestRequire } from './require.ts'
import type { guestTimers } from './timers.ts'
import type { guestUrls } from './urls.ts'

type Parts = {
  guestAbort: typeof guestAbort
  guestBytes: typeof guestBytes
  guestClone: typeof guestClone
  guestCrypto: typeof guestCrypto
  guestFetch: typeof guestFetch
  guestFiles: typeof guestFiles
  guestFormat: typeof guestFormat
  guestLocales: typeof guestLocales
  guestProcess: typeof guestProcess
  guestReadline: typeof guestReadline
  guestRequire: typeof guestRequire
  guestTimers: typeof guestTimers
  guestUrls: typeof guestUrls
}

/** Sets up the globals, and gives the host what it drives a script with. */
export function startGuest(
  bridge: (request: string) => string,
  compile: Compile,
  parts: Parts,
  importModule: (path: string) => Promise<unknown>,
) {
  const { parse, stringify } = JSON
  const host: Host = (...request: unknown[]) => {
    const { value, error } = parse(bridge(stringify(request)))
    if (error) throw Object.assign(new Error(error.message), error)
    return value
  }

  /** For `watchPromises`. */
  const watch = (value: unknown) => value instanceof Promise && value.catch(fail)
  Object.assign(globalThis, { __watchPromise: watch })

  const { format, inspect } = parts.guestFormat()
  const bytes = parts.guestBytes(host)
  const urls = parts.guestUrls(host)
  const timers = parts.guestTimers(host, watch)
  const { process, console, emitExit } = parts.guestProcess(host, bytes, format)
  const { fs, path } = parts.guestFiles(host, bytes, urls.module.fileURLToPath)
  const parseArgs = (config = {}) => host('parseArgs', { args: process.argv.slice(2), ...config })
  const crypto = parts.guestCrypto(host, bytes)
  const modules = parts.guestRequire(host, compile, {
    'node:fs': fs,
    'node:fs/promises': fs.promises,
    'node:path': path,
    'node:process': process,
    'node:url': urls.module,
    'node:util': { ...bytes.globals, format, inspect, parseArgs },
    'node:buffer': bytes.globals,
    'node:crypto': crypto,
    'node:readline': parts.guestReadline(host),
    'node:os': { EOL: '\n', tmpdir: () => '/tmp', homedir: process.cwd, platform: () => 'linux' },
    'node:timers/promises': { setTimeout: timers.sleep },
  })
  Object.assign(
    globalThis,
    { process, console, crypto, global: globalThis, Intl: parts.guestLocales(host) },
    ...[bytes.globals, urls.globals, timers.globals, parts.guestAbort(timers), parts.guestClone()],
    parts.guestFetch(host, bytes, timers, urls.globals.URLSearchParams),
  )

  function fail(error: unknown) {
    // With no memory left for an error, the engine throws null.
    const isFull = error === null || (error instanceof Error && error.message === 'out of memory')
    if (!isFull) console.error(error instanceof Error ? error : `Uncaught ${inspect(error)}`)
    host('exit', isFull ? 'memory' : 1)
  }
  const guarded =
    <Value>(work: (value: Value) => void) =>
    (value: Value) => {
      try {
        work(value)
      } catch (error) {
        fail(error)
      }
    }

  let isLoading = false
  return {
    fail,
    start: guarded((given: string) => {
      const main = host('resolveModule', '/', given)
      Object.assign(globalThis, { require: modules.requireFrom(main) })
      if (modules.runAsMain(main)) return
      isLoading = true
      importModule(main).then(() => {
        isLoading = false
      }, fail)
    }),
    receive: guarded((event: string) => timers.receive(parse(event))),
    finish: guarded((unsettledStatus: number) => {
      if (isLoading) console.error('The script awaits a promise that can never settle.')
      emitExit()
      host('exit', isLoading ? unsettledStatus : process.exitCode)
    }),
  }
}
