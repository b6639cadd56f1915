import { takeLock } from '../local/take-lock.js'
import { inProject } from './project.js'

const patienceMs = 15 * 60_000

/**
 * Keeps two installs or builds of one checkout apart. The later one finds the work done.
 * @param {() => unknown} work
 */
export async function whileLocked(work) {
  const lock = await takeLock(inProject('infra/build'), patienceMs)
  if (!lock) throw new Error('Another build of this checkout is stuck. Stop it, then try again.')
  try {
    await work()
  } finally {
    lock.release()
  }
}
