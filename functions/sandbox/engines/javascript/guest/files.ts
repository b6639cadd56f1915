import type { Bytes } from './bytes.ts'
import type { Host } from './host.ts'

type Path = string | number | { href: string }
type Options = BufferEncoding | { encoding?: BufferEncoding; flag?: string } | null
type Listing = { recursive?: boolean; withFileTypes?: boolean }

/** `node:fs`, in its three styles, and `node:path`. */
export function guestFiles(host: Host, bytes: Bytes, fileURLToPath: (url: string) => string) {
  function pathOf(path: Path) {
    if (typeof path === 'object') return fileURLToPath(path.href)
    return path === 0 ? '/dev/stdin' : String(path)
  }
  const settingsOf = (options?: Options) =>
    typeof options === 'string' ? { encoding: options } : (options ?? {})

  function readFile(path: Path, options?: Options) {
    const { encoding } = settingsOf(options)
    const text = host('readFile', pathOf(path), encoding ?? 'latin1')
    return encoding ? text : bytes.fromLatin1(text)
  }

  function writeFile(path: Path, data: string | Uint8Array, options?: Options) {
    const { encoding = 'utf8', flag = 'w' } = settingsOf(options)
    const isAppend = flag.startsWith('a')
    if (typeof data === 'string') host('writeFile', pathOf(path), data, encoding, isAppend)
    else host('writeFile', pathOf(path), bytes.toLatin1(data), 'latin1', isAppend)
  }

  function stat(path: Path) {
    const { isFile, size } = host('stat', pathOf(path))
    return { size, isFile: () => isFile, isDirectory: () => !isFile, isSymbolicLink: () => false }
  }

  function readdir(path: Path, { recursive = false, withFileTypes }: Listing = {}) {
    const names = host('list', pathOf(path), recursive)
    const entryOf = (name: string) => ({ name, ...stat(`${pathOf(path)}/${name}`) })
    return withFileTypes ? names.map(entryOf) : names
  }

  const rm = (path: Path, options = {}) => host('remove', pathOf(path), options)
  const copyFile = (from: Path, to: Path) => writeFile(to, readFile(from, 'latin1'), 'latin1')
  const verbs = {
    ...{ readFile, writeFile, readdir, copyFile, stat, lstat: stat, rm, rmdir: rm, unlink: rm },
    access: (path: Path) => void stat(path),
    mkdir: (path: Path) => host('makeFolder', pathOf(path)),
    appendFile: (path: Path, data: string | Uint8Array, options?: Options) =>
      writeFile(path, data, { ...settingsOf(options), flag: 'a' }),
    rename(from: Path, to: Path) {
      const content = readFile(from, 'latin1')
      // Written before, so that a refusal loses nothing, and after, in case the two are one file.
      writeFile(to, content, 'latin1')
      rm(from)
      writeFile(to, content, 'latin1')
    },
  }

  function existsSync(path: Path) {
    try {
      return Boolean(stat(path))
    } catch {
      return false
    }
  }

  const fs = { existsSync, promises: {} }
  for (const [name, verb] of Object.entries(verbs)) {
    const promised = async (...args: unknown[]) => Reflect.apply(verb, undefined, args)
    const withCallback = (...args: unknown[]) => {
      const done = args.pop() as (error: unknown, value?: unknown) => void
      promised(...args).then(
        (value) => setTimeout(done, 0, null, value),
        (error) => setTimeout(done, 0, error),
      )
    }
    Object.assign(fs, { [`${name}Sync`]: verb, [name]: withCallback })
    Object.assign(fs.promises, { [name]: promised })
  }

  const path: Record<string, unknown> = { sep: '/' }
  const pathVerbs =
    'join resolve relative normalize dirname basename extname parse format isAbsolute'
  for (const name of pathVerbs.split(' '))
    path[name] = (...args: string[]) => host('path', name, args)
  path.posix = path
  return { fs, path }
}
