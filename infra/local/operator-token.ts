import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { sha256 } from '../../lib/kernel/index.ts'
import { readIfThere, writeAtomically } from './files.ts'

/**
 * The hash of the operator's token: the given one, else the one made at first start.
 * Only the hash is kept, so a new token is shown before it counts.
 */
export async function operatorTokenHash(
  dataFolder: string,
  given: string | undefined,
  print: (text: string) => void,
): Promise<string> {
  if (given) return sha256(given)

  const path = join(dataFolder, 'operator-token.sha256')
  const kept = await readIfThere(path)
  if (kept) return kept.toString().trim()

  const token = randomBytes(32).toString('base64url')
  print(`\nThe operator's token, which creates tenants. It is shown only this once:\n  ${token}`)
  await writeAtomically(path, sha256(token))
  return sha256(token)
}
