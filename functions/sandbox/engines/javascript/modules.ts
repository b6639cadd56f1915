import { posix } from 'node:path'
import type { QuickJSContext } from 'quickjs-emscripten-core'
import type { SandboxModule } from '../../../../lib/tools/index.ts'
import type { Machine } from '../machine.ts'
import { watchPromises } from './watch-promises.ts'

const fileVerbs = [
  ...['readFile', 'writeFile', 'appendFile', 'readdir', 'stat', 'lstat', 'access'],
  ...['mkdir', 'rm', 'rmdir', 'unlink', 'rename', 'copyFile'],
]

/** Node's modules that a script has, with what can be imported from each by name. */
export const builtInExports = {
  fs: [...fileVerbs, ...fileVerbs.map((verb) => `${verb}Sync`), 'existsSync', 'promises'],
  'fs/promises': fileVerbs,
  path: [
    ...['join', 'resolve', 'relative', 'normalize', 'dirname', 'basename', 'extname'],
    ...['parse', 'format', 'isAbsolute', 'sep', 'posix'],
  ],
  process: ['argv', 'env', 'exit', 'cwd', 'stdin', 'stdout', 'stderr'],
  url: ['URL', 'URLSearchParams', 'fileURLToPath', 'pathToFileURL'],
  util: ['format', 'inspect', 'parseArgs', 'TextEncoder', 'TextDecoder'],
  buffer: ['Buffer'],
  crypto: ['createHash', 'createHmac', 'randomBytes', 'randomUUID'],
  readline: ['createInterface'],
  os: ['EOL', 'tmpdir', 'homedir', 'platform'],
  'timers/promises': ['setTimeout'],
} satisfies Record<SandboxModule, string[]>
const builtIns = new Map(Object.entries(builtInExports).map(([id, names]) => [`node:${id}`, names]))

const endings = ['', '.js', '.mjs', '.cjs', '.json', '/index.js']

/** `node:<name>`, or the path of a file. */
export function resolveModule({ files }: Machine, from: string, name: string): string {
  if (!/^\.{0,2}\//.test(name)) {
    const id = name.startsWith('node:') ? name : `node:${name}`
    if (builtIns.has(id)) return id
    throw new Error(
      `There is no module "${name}" in the sandbox. It has ${[...builtIns.keys()].join(', ')}, a global fetch, and your own files by path.`,
    )
  }
  const path = posix.resolve('/', posix.dirname(from), name)
  const found = endings.map((ending) => path + ending).find((candidate) => files.has(candidate))
  if (found) return found
  throw new Error(`There is no file ${path} to load.`)
}

/** Lets scripts `import`, and gives the guest's `require` a way to compile a CommonJS file. */
export function installModules(context: QuickJSContext, machine: Machine) {
  const textOf = (path: string) =>
    new TextDecoder().decode(machine.files.get(path)).replace(/^#!/, '//')

  /** As in Node, a file is an ES module if it does not parse as CommonJS. Lines keep their numbers. */
  function compile(path: string) {
    if (path.endsWith('.mjs')) return undefined
    const wrapped = `(function (exports, require, module, __filename, __dirname) {{${watchPromises(textOf(path), 'commonjs')}\n}})`
    const result = context.evalCode(wrapped, path, { type: 'global' })
    return result.error ? undefined : result.value
  }

  function sourceOf(id: string) {
    const required = `const all = require(${JSON.stringify(id)}); export default all;`
    const names = builtIns.get(id)
    if (names) return `${required} export const { ${names.join(', ')} } = all`
    if (id.endsWith('.json') || compile(id)) return required

    const meta = { url: `file://${encodeURI(id)}`, filename: id, dirname: posix.dirname(id) }
    return `Object.assign(import.meta, ${JSON.stringify(meta)}); ${watchPromises(textOf(id), 'module')}`
  }

  // The engine loses an error that is thrown while it resolves a name, so the loader throws it.
  const refusals = new Map<string, Error>()
  context.runtime.setModuleLoader(
    (id) => {
      const error = refusals.get(id)
      return error ? { error: context.newError(error.message) } : sourceOf(id)
    },
    (from, name) => {
      try {
        return resolveModule(machine, from, name)
      } catch (error) {
        refusals.set(`missing:${name}`, error as Error)
        return `missing:${name}`
      }
    },
  )
  return { compile: context.newFunction('compile', (path) => compile(context.getString(path))) }
}
