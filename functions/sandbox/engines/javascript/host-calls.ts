import { createHash, createHmac, randomBytes, randomUUID } from 'node:crypto'
import { posix } from 'node:path'
import { type ParseArgsConfig, parseArgs } from 'node:util'
import type { WebRequest } from '../../messages.ts'
import type { Stream } from '../../output.ts'
import type { Ending, Machine } from '../machine.ts'
import type { EventLoop } from './event-loop.ts'
import { fileCalls } from './file-calls.ts'
import { builtInExports, resolveModule } from './modules.ts'

const urlParts = [
  ...(['href', 'origin', 'protocol', 'username', 'password', 'host'] as const),
  ...(['hostname', 'port', 'pathname', 'search', 'hash'] as const),
]
type UrlPart = (typeof urlParts)[number]

function partsOf(text: string, base?: string | null, change?: [UrlPart, string]) {
  const url = new URL(text, base ?? undefined)
  if (change && urlParts.includes(change[0])) Reflect.set(url, ...change)
  return Object.fromEntries(urlParts.map((part) => [part, url[part]]))
}

function pathCall({ cwd }: Machine, name: string, args: string[]): unknown {
  // Left to themselves, these two would start from the host's working directory.
  const [from = '', to = ''] = args
  if (name === 'resolve') return posix.resolve(cwd, ...args)
  if (name === 'relative') return posix.relative(posix.resolve(cwd, from), posix.resolve(cwd, to))
  if (!builtInExports.path.includes(name)) return undefined
  return Reflect.apply(Reflect.get(posix, name), posix, args)
}

function digestOf(algorithm: string, key: string | null, content: string) {
  const digester =
    key === null ? createHash(algorithm) : createHmac(algorithm, Buffer.from(key, 'latin1'))
  return digester.update(content, 'latin1').digest().toString('latin1')
}

/** The host's own locale and zone are nobody's business. */
const dateOptions = (options: object | null) => ({ timeZone: 'UTC', ...options })

/** All that a script can ask of this process. Bytes cross as Latin-1 text. */
export function hostCalls(machine: Machine, loop: EventLoop, argv: string[]) {
  type Locale = string | null
  type DateMethod = 'toLocaleString' | 'toLocaleDateString' | 'toLocaleTimeString'
  return {
    ...fileCalls(machine),
    settings: () => ({ argv, env: machine.variables, cwd: machine.cwd }),
    print: (stream: Stream, text: string) =>
      machine.print(stream === 'stderr' ? 'stderr' : 'stdout', String(text)),
    exit: (how: Ending) => loop.end(how === 'memory' ? how : Number(how) & 255),
    startTimer: loop.startTimer,
    unref: loop.unref,
    cancel: loop.cancel,
    startRequest(id: number, request: Omit<WebRequest, 'body'>, body: string | null) {
      const bytes = body === null ? undefined : Buffer.from(body, 'latin1')
      const { url, method, headers, followsRedirects } = request
      loop.startRequest(id, { url, method: String(method), headers, followsRedirects, body: bytes })
    },
    resolveModule: (from: string, name: string) => resolveModule(machine, from, name),
    path: (name: string, args: string[]) => pathCall(machine, name, args),
    recode: (text: string, from: BufferEncoding, to: BufferEncoding) =>
      Buffer.from(String(text), from).toString(to),
    url: partsOf,
    parseQuery: (text: string) => [...new URLSearchParams(text)],
    writeQuery: (pairs: [string, string][]) => new URLSearchParams(pairs).toString(),
    parseArgs: (config: ParseArgsConfig) => parseArgs({ ...config, args: config.args ?? [] }),
    randomUUID: (): string => randomUUID(),
    randomBytes: (count: number) => randomBytes(count).toString('latin1'),
    digest: digestOf,
    compare: (one: string, other: string, locale: Locale, options: object | null) =>
      String(one).localeCompare(other, locale ?? 'en-US', options ?? {}),
    numberParts: (value: number, locale: Locale, options: object | null) =>
      new Intl.NumberFormat(locale ?? 'en-US', options ?? {}).formatToParts(value),
    dateParts: (time: number, locale: Locale, options: object | null) =>
      new Intl.DateTimeFormat(locale ?? 'en-US', dateOptions(options)).formatToParts(time),
    showDate: (method: DateMethod, time: number, locale: Locale, options: object | null) =>
      new Date(time)[method](locale ?? 'en-US', dateOptions(options)),
  }
}
export type HostCalls = ReturnType<typeof hostCalls>

export function bridgeTo(calls: HostCalls, loop: EventLoop) {
  const byName = new Map(Object.entries(calls))
  return (request: string): string => {
    try {
      // A script may catch what `process.exit` throws, and must do nothing more all the same.
      if (loop.ending() !== undefined) throw new Error('The script has ended.')
      const [name, ...args] = JSON.parse(request)
      const call = byName.get(name)
      return JSON.stringify({ value: call && Reflect.apply(call, undefined, args) })
    } catch (error) {
      const { name, message, code } = error as NodeJS.ErrnoException
      return JSON.stringify({ error: { name, message, code } })
    }
  }
}
