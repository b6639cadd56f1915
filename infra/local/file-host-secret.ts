import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import type { HostSecret } from '../../lib/aws/index.ts'
import { readIfThere, writeAtomically } from './files.ts'

/** Made at the first start, and kept beside the database in a file that only its owner can read. */
export async function fileHostSecret(dataFolder: string): Promise<HostSecret> {
  const path = join(dataFolder, 'host-secret')
  const kept = (await readIfThere(path))?.toString().trim()
  const secret = kept || randomBytes(32).toString('base64url')
  if (!kept) await writeAtomically(path, secret)
  return { read: async () => secret }
}
