import type { Host } from './host.ts'

/** A file as a function, or undefined if it is no CommonJS. */
export type Compile = (path: string) => ((...scope: unknown[]) => void) | undefined

type Module = { exports: unknown }

export function guestRequire(host: Host, compile: Compile, builtIns: Record<string, unknown>) {
  const loaded = new Map(Object.entries(builtIns).map(([id, exports]) => [id, { exports }]))
  let main: Module | undefined

  function run(path: string, module: Module) {
    const body = compile(path)
    if (!body) return false
    loaded.set(path, module)
    body(module.exports, requireFrom(path), module, path, host('path', 'dirname', [path]))
    return true
  }

  function load(path: string): Module {
    if (path.endsWith('.json')) return { exports: JSON.parse(host('readFile', path, 'utf8')) }
    const module = { exports: {} }
    if (run(path, module)) return module
    throw new Error(`${path} is an ES module, or has a syntax error. Load it with import.`)
  }

  function requireFrom(from: string) {
    const requireModule = (name: string) => {
      const id = host('resolveModule', from, name)
      return (loaded.get(id) ?? load(id)).exports
    }
    return Object.assign(requireModule, { main })
  }

  function runAsMain(path: string) {
    main = { exports: {} }
    return run(path, main)
  }

  return { requireFrom, runAsMain }
}
