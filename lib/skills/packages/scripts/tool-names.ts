import { sha256 } from '../../../kernel/index.ts'
import type { Package, Script } from '../../schema.ts'

const mostNameChars = 64
const hashChars = 6

const legal = (text: string) => text.replace(/[^\w-]/g, '_')
const stemOf = ({ path }: Script) => legal(path.replace(/^scripts\/|\.\w+$/g, ''))

/** `script__<package>__<file>`. A name that is too long, or that two scripts would share, ends in a hash. */
export function scriptToolName({ name, scripts = [] }: Package, script: Script): string {
  const plain = `script__${legal(name)}__${stemOf(script)}`
  const isShared = scripts.some(
    (other) => other.path < script.path && stemOf(other) === stemOf(script),
  )
  if (plain.length <= mostNameChars && !isShared && legal(name) === name) return plain

  const hash = sha256(`${name}/${script.path}`).slice(0, hashChars)
  return `${plain.slice(0, mostNameChars - hashChars - 1)}_${hash}`
}
