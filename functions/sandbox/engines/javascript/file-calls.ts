import { posix } from 'node:path'
import { isWithin, type Machine } from '../machine.ts'

const meanings = {
  ENOENT: 'no such file or directory',
  EISDIR: 'illegal operation on a directory',
  ENOTDIR: 'not a directory',
  ENOTEMPTY: 'directory not empty',
  EEXIST: 'file already exists',
  EROFS: "the package's files are read-only",
}

const fault = (code: keyof typeof meanings, path: string) =>
  Object.assign(new Error(`${code}: ${meanings[code]}, '${path}'`), { code })

/** Appends double a file's room, so that a file written line by line takes linear time. */
function appender() {
  const roomOf = new WeakMap<Uint8Array, Buffer>()
  return (start: Uint8Array, more: Buffer) => {
    const length = start.length + more.length
    const spare = roomOf.get(start)
    const room = spare && spare.length >= length ? spare : Buffer.concat([start], length * 2)
    more.copy(room, start.length)
    const joined = room.subarray(0, length)
    roomOf.set(joined, room)
    return joined
  }
}

/** What `node:fs` is made of, over the machine's files. No real file is ever opened. */
export function fileCalls(machine: Machine) {
  const { files, folders, cwd, readOnlyFolder } = machine
  const append = appender()
  const resolve = (path: string) => posix.resolve(cwd, path)

  function addFolder(path: string) {
    if (files.has(path)) throw fault('ENOTDIR', path)
    if (path !== '/') addFolder(posix.dirname(path))
    folders.add(path)
  }
  for (const path of [...files.keys(), ...folders]) addFolder(posix.dirname(path))

  function changeable(given: string) {
    const path = resolve(given)
    if (isWithin(readOnlyFolder, path)) throw fault('EROFS', given)
    return path
  }
  const below = (folder: string) =>
    [...folders, ...files.keys()].filter((path) => path !== folder && isWithin(folder, path))

  return {
    readFile(given: string, encoding: BufferEncoding) {
      if (given === '/dev/stdin') return Buffer.from(machine.stdin).toString(encoding)
      const bytes = files.get(resolve(given))
      if (!bytes) throw fault(folders.has(resolve(given)) ? 'EISDIR' : 'ENOENT', given)
      return Buffer.from(bytes).toString(encoding)
    },
    /** Folders are made as they are needed, as in the file area. */
    writeFile(given: string, text: string, encoding: BufferEncoding, isAppend: boolean) {
      const path = changeable(given)
      if (folders.has(path)) throw fault('EISDIR', given)
      addFolder(posix.dirname(path))
      const bytes = Buffer.from(String(text), encoding)
      const start = isAppend && files.get(path)
      files.set(path, start ? append(start, bytes) : bytes)
    },
    stat(given: string) {
      const bytes = files.get(resolve(given))
      if (!bytes && !folders.has(resolve(given))) throw fault('ENOENT', given)
      return { isFile: bytes !== undefined, size: bytes?.length ?? 0 }
    },
    list(given: string, isRecursive: boolean) {
      const folder = resolve(given)
      if (!folders.has(folder)) throw fault(files.has(folder) ? 'ENOTDIR' : 'ENOENT', given)
      const names = below(folder).map((path) => posix.relative(folder, path))
      return names.filter((name) => isRecursive || !name.includes('/')).sort()
    },
    makeFolder(given: string) {
      if (files.has(resolve(given))) throw fault('EEXIST', given)
      addFolder(changeable(given))
    },
    remove(given: string, { recursive = false, force = false }) {
      const path = changeable(given)
      const inside = folders.has(path) ? below(path) : []
      if (!force && !files.has(path) && !folders.has(path)) throw fault('ENOENT', given)
      if (!recursive && inside.length > 0) throw fault('ENOTEMPTY', given)
      for (const gone of [path, ...inside].map(changeable)) {
        files.delete(gone)
        folders.delete(gone)
      }
    },
  }
}
