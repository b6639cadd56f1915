import type { Host } from './host.ts'

type Pair = [string, string]
type QuerySource = string | Iterable<Pair> | Record<string, unknown>

/** `URL` and `URLSearchParams`. Node itself does the parsing. */
export function guestUrls(host: Host) {
  function pairsOf(source: QuerySource): Pair[] {
    if (typeof source === 'string') return host('parseQuery', source)
    const pairs = Symbol.iterator in source ? [...source] : Object.entries(source)
    return pairs.map(([name, value]) => [String(name), String(value)])
  }

  class Query {
    #pairs: Pair[]
    #onChange?: (query: string) => void

    constructor(source: QuerySource = '', onChange?: (query: string) => void) {
      this.#pairs = pairsOf(source)
      this.#onChange = onChange
    }
    #become(pairs: Pair[]) {
      this.#pairs = pairs
      this.#onChange?.(this.toString())
    }
    #without = (name: string) => this.#pairs.filter(([key]) => key !== name)
    getAll = (name: string) => this.#pairs.filter(([key]) => key === name).map(([, value]) => value)
    get = (name: string) => this.getAll(name)[0] ?? null
    has = (name: string) => this.get(name) !== null
    append = (name: string, value: unknown) => this.#become([...this.#pairs, [name, String(value)]])
    set = (name: string, value: unknown) =>
      this.#become([...this.#without(name), [name, String(value)]])
    delete = (name: string) => this.#become(this.#without(name))
    sort = () => this.#become(this.#pairs.toSorted(([a], [b]) => Number(a > b) - Number(a < b)))
    keys = () => this.#pairs.map(([name]) => name).values()
    values = () => this.#pairs.map(([, value]) => value).values()
    entries = () => this.#pairs.values()
    forEach(visit: (value: string, name: string) => void) {
      for (const [name, value] of this.#pairs) visit(value, name)
    }
    toString() {
      return host('writeQuery', this.#pairs)
    }
    [Symbol.iterator]() {
      return this.entries()
    }
  }

  class Url {
    declare href: string
    declare search: string
    declare pathname: string

    constructor(text: unknown, base?: unknown) {
      let parts = host('url', String(text), base === undefined ? null : String(base))
      for (const part of Object.keys(parts)) {
        const set = (value: unknown) => {
          parts = host('url', this.href, null, [part as 'href', String(value)])
        }
        Object.defineProperty(this, part, { enumerable: true, get: () => parts[part], set })
      }
    }
    get searchParams() {
      return new Query(this.search, (query) => {
        this.search = query
      })
    }
    toString() {
      return this.href
    }
    toJSON() {
      return this.href
    }
  }

  const globals = { URL: Url, URLSearchParams: Query }
  const fileURLToPath = (url: unknown) => decodeURIComponent(new Url(url).pathname)
  const pathToFileURL = (path: string) => new Url(`file://${host('path', 'resolve', [path])}`)
  return { globals, module: { ...globals, fileURLToPath, pathToFileURL } }
}
