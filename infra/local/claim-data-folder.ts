import { mkdir } from 'node:fs/promises'
import { SetupError } from './setup-error.ts'
import { takeLock } from './take-lock.js'

/** A host that was just killed may need a moment to be gone. */
const patienceMs = 2000

/** Creates the folder if need be, and keeps other hosts out of it. */
export async function claimDataFolder(folder: string) {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((cause: Error) => {
    const wayOut = 'Set RETINUE_DATA to a folder that you may write to.'
    throw new SetupError(`Cannot keep data in ${folder} (${cause.message}). ${wayOut}`, { cause })
  })
  const lock = await takeLock(folder, patienceMs)
  if (lock) return lock
  throw new SetupError(
    `Another Retinue is using ${folder}. Stop it, or set RETINUE_DATA to another folder.`,
  )
}
