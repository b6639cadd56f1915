import { type IFileSystem, InMemoryFs, MountableFs } from 'just-bash/browser'
import { type Files, isWithin, type Machine } from '../machine.ts'

const changes: (string | symbol)[] = [
  ...['writeFile', 'appendFile', 'createExclusive', 'mkdir', 'rm', 'cp', 'mv'],
  ...['chmod', 'symlink', 'link', 'utimes'],
]

const refuseChange = () => Promise.reject(new Error("EROFS: the package's files are read-only"))

const readOnly = (fs: IFileSystem): IFileSystem =>
  new Proxy(fs, {
    get: (target, name) => (changes.includes(name) ? refuseChange : Reflect.get(target, name)),
  })

export async function mountFiles({ files, folders, readOnlyFolder, memoryBytes }: Machine) {
  const base = new InMemoryFs({}, { maxTotalBytes: memoryBytes / 8 })
  const fixed = new InMemoryFs()
  for (const folder of folders) await base.mkdir(folder, { recursive: true })
  for (const [path, bytes] of files) {
    if (!isWithin(readOnlyFolder, path)) base.writeFileSync(path, bytes)
    // Packages keep no modes, and one script may start another by its path.
    else fixed.writeFileSync(path.slice(readOnlyFolder.length), bytes, undefined, { mode: 0o755 })
  }
  const mounts = [{ mountPoint: readOnlyFolder, filesystem: readOnly(fixed) }]
  return new MountableFs({ base, mounts })
}

/** The shell's stand-ins for a system, which are no one's data. */
const systemFolders = ['/bin', '/usr', '/dev', '/proc']

export async function readFiles(fs: IFileSystem) {
  const files: Files = new Map()
  const folders = new Set<string>()
  for (const path of fs.getAllPaths()) {
    if (systemFolders.some((folder) => isWithin(folder, path))) continue
    // A link may lead nowhere.
    const found = await fs.stat(path).catch(() => undefined)
    if (found?.isDirectory) folders.add(path)
    if (found?.isFile) files.set(path, await fs.readFileBuffer(path))
  }
  return { files, folders }
}
