// Plain JavaScript, because the build takes a lock before anything is installed.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { realpathSync, rmSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'

const namesAreFiles = !['linux', 'win32'].includes(process.platform)

/** @param {string} folder */
function socketName(folder) {
  const hash = createHash('sha256').update(realpathSync(folder)).digest('hex')
  const name = `retinue-${hash.slice(0, 24)}`
  if (namesAreFiles) return join(tmpdir(), name)
  return process.platform === 'linux' ? `\0${name}` : `\\\\.\\pipe\\${name}`
}

/**
 * A socket's file outlives a killed process, but nothing answers on it.
 * @param {string} path
 */
async function removeIfAbandoned(path) {
  const socket = connect(path)
  await once(socket, 'connect').catch(() => rmSync(path, { force: true }))
  socket.destroy()
}

/**
 * Locks a folder against other processes, by listening on a socket named after it. Unlike a
 * file with a process id, that cannot outlast its holder or be mistaken for a later process.
 *
 * @param {string} folder
 * @param {number} patienceMs How long to wait for the present holder.
 * @returns {Promise<{ release(): void } | undefined>} Nothing, if the folder stayed locked.
 */
export async function takeLock(folder, patienceMs) {
  const name = socketName(folder)
  const giveUpAt = Date.now() + patienceMs
  do {
    const server = createServer((socket) => socket.destroy()).unref()
    try {
      await once(server.listen(name), 'listening')
      return { release: () => void server.close() }
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EADDRINUSE') throw error
    }
    if (namesAreFiles) await removeIfAbandoned(name)
    await setTimeout(50)
  } while (Date.now() < giveUpAt)
  return undefined
}
