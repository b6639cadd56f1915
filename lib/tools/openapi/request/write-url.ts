import { RetinueError } from '../../../kernel/index.ts'
import type { ApiParameter } from '../schema.ts'
import { escapeAll, joinPairs, type Pair, toText } from './styles.ts'

export type Given = ApiParameter & { value: unknown }

const placeholder = /\{([^{}]+)\}/g

/** URL parsers take `%2e` for a dot too. */
const isDotSegment = (segment: string) => /^(\.|%2e){1,2}(;|$)/i.test(segment)

function fill(template: string, inPath: Given[]) {
  return template.replace(placeholder, (_, name: string) => {
    const given = inPath.find((parameter) => parameter.name === name)
    const text = given ? toText(name, given.value, given, escapeAll) : ''
    if (text) return text
    const message = `${given?.argument ?? name} is part of the path, so it needs a value.`
    throw new RetinueError('invalid_input', message)
  })
}

/** Slashes in a value are escaped. Dots cannot be, so a value that would climb is refused. */
function fillPath(template: string, inPath: Given[]) {
  const segments = fill(template, inPath).replace(/^\//, '').split(/[/\\]/)
  if (segments.some(isDotSegment)) {
    throw new RetinueError('invalid_input', 'A part of the path cannot be "." or "..".')
  }
  return segments.join('/')
}

/** The operation's path under the base URL's. Nothing in a spec or an argument can change the host. */
export function writeUrl(baseUrl: string, path: string, inPath: Given[], query: Pair[]): URL {
  // Some specs tell operations on one path apart by a fixed query, or by a fragment.
  const [, template = '', fixedQuery = ''] = /^([^?#]*)\??([^#]*)/.exec(path) ?? []
  const url = new URL(baseUrl)
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${fillPath(template, inPath)}`
  url.search = [url.search.slice(1), fill(fixedQuery, inPath), joinPairs(query, '&')]
    .filter(Boolean)
    .join('&')
  url.hash = ''
  return url
}
