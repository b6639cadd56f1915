import { sha256 } from '../../../kernel/index.ts'
import { packageFolder } from '../../../tools/index.ts'
import { isScript } from '../format/folder.ts'
import { textOfFile } from '../format/text-of-file.ts'
import { languageOf } from './language.ts'

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`

/**
 * The interpreter leaves BASH_SOURCE empty, so a script would not find its folder, or would take
 * itself for sourced and do nothing. Each file gets a variable of its own, and no further line.
 */
function withOwnPath(source: string, path: string) {
  if (!source.includes('BASH_SOURCE')) return source
  const name = `SOURCE_${sha256(path).slice(0, 8)}`
  return `${name}=(${quoted(path)}); ${source.replace(/\bBASH_SOURCE\b/g, name)}`
}

/** A package's file as the sandbox gets it. Only shell scripts are changed. */
export function asSandboxFile([inPackage, bytes]: [string, Uint8Array]) {
  const path = `${packageFolder}/${inPackage}`
  const text = isScript(inPackage) ? textOfFile(bytes) : undefined
  const found = text === undefined ? undefined : languageOf(inPackage, text)
  if (!text || !found || 'other' in found || found.runs !== 'shell') return { path, bytes }

  // One that was saved on Windows would fail at its first `then`.
  return { path, bytes: Buffer.from(withOwnPath(text.replaceAll('\r\n', '\n'), path)) }
}
