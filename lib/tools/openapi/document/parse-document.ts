import { limits, RetinueError } from '../../../kernel/index.ts'
import { isObject, type JsonObject } from '../../json-object.ts'
import { parseYaml } from './parse-yaml.ts'

const refusal = (message: string) => new RetinueError('invalid_input', message)

function refuseIfLarger(text: string, mostBytes: number, what: string, wayOut: string) {
  if (Buffer.byteLength(text) <= mostBytes) return
  throw new RetinueError('too_large', `${what} may have ${mostBytes / 2 ** 20} MB. ${wayOut}`)
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    const position = / at position (\d+)/.exec(String(cause))?.[1]
    // For some faults, such as a comment before the first brace, the parser gives no position.
    const index = position ? Number(position) : text.search(/^[ \t]*\/[/*]/m)
    const place = index >= 0 ? ` at line ${text.slice(0, index).split('\n').length}` : ''
    throw refusal(
      `The spec is not valid JSON${place}. Look for a comment, a stray comma or a missing end.`,
    )
  }
}

/** A spec that was copied from a chat or a README may still be in its code block. */
function unwrapped(text: string) {
  const whole = text.replace(/^\uFEFF+/, '')
  const trimmed = whole.trim()
  const isFenced = trimmed.startsWith('```') && trimmed.endsWith('```')
  return isFenced ? trimmed.slice(0, -3).replace(/^.*/, '') : whole
}

function parseText(text: string): unknown {
  if (!text.trim()) throw refusal('The spec is empty. Give an OpenAPI document, as JSON or YAML.')
  if (text.includes('\0')) throw refusal('The spec is not UTF-8 text. Save it as UTF-8.')
  if (/^\s*</.test(text)) {
    throw refusal(
      'This is a web page or XML, not an OpenAPI spec. Documentation pages often link to theirs, as openapi.json or swagger.yaml.',
    )
  }
  // YAML would take much broken JSON too, and read a comment as part of the next key.
  if (/^\s*(\{\s*["/]|\/[/*])/.test(text)) return parseJson(text)
  refuseIfLarger(text, limits.yamlSpecBytes, 'A spec in YAML', 'Give it as JSON.')
  return parseYaml(text.replace(/\r\n?/g, '\n'))
}

function refuseOtherFormats(root: JsonObject) {
  if (isObject(root.info) && '_postman_id' in root.info) {
    throw refusal('This is a Postman collection. Convert it to OpenAPI first.')
  }
  if ('asyncapi' in root) throw refusal('This is an AsyncAPI document. Only OpenAPI can be read.')
}

/** The document in a spec's text, once it is known to be OpenAPI of a version that we read. */
export function parseDocument(text: string): { root: JsonObject; isSwagger: boolean } {
  refuseIfLarger(text, limits.specBytes, 'A spec', 'Keep only the paths that agents need.')
  const parsed = parseText(unwrapped(text))
  const root = isObject(parsed) ? parsed : {}
  refuseOtherFormats(root)

  const written = root.openapi ?? root.swagger ?? root.swaggerVersion
  if (typeof written !== 'string' && typeof written !== 'number') {
    const hint = /^\s*https?:\/\/\S+\s*$/.test(text) ? ' This is its address, not its text.' : ''
    throw refusal(`This is no OpenAPI spec: it has no "openapi" or "swagger" version.${hint}`)
  }
  // Unquoted in YAML, 2.0 is the number 2.
  const version = String(written).trim()
  if (!/^[23](\.|$)/.test(version)) {
    throw refusal(`OpenAPI ${version.slice(0, 20)} cannot be read. Convert it to 2.0, 3.0 or 3.1.`)
  }
  return { root, isSwagger: version.startsWith('2') }
}
