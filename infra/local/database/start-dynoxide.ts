import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { fileURLToPath } from 'node:url'
import { SetupError } from '../setup-error.ts'
import { createDatabaseFile } from './create-database-file.ts'
import { findDynoxide } from './find-dynoxide.ts'

const keeper = fileURLToPath(new URL('./keeper.js', import.meta.url))
const portsTried = 3

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

async function launch(program: string, databasePath: string) {
  const port = await freePort()
  const flags = ['--host', '127.0.0.1', '--port', String(port), '--db-path', databasePath]
  // In a process group of its own, Ctrl-C does not end it while the host still has to write.
  const child = spawn(process.execPath, [keeper, program, ...flags], {
    stdio: ['pipe', 'ignore', 'pipe'],
    detached: true,
    windowsHide: true,
  })

  let output = ''
  const ended = once(child, 'exit').then(() => output.trim())
  await new Promise<void>((resolve, reject) => {
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      output += text
      if (output.includes('listening on')) resolve()
    })
    child.on('close', () => {
      reject(new SetupError(`The local database could not open ${databasePath}.\n${output.trim()}`))
    })
  })

  return {
    endpoint: `http://127.0.0.1:${port}`,
    /** Resolves with its last words when it ends, for whatever reason. */
    ended,
    async stop() {
      child.stdin.end()
      await ended
    },
  }
}

/** Starts the local DynamoDB engine. It answers any origin, so it gets a random loopback port. */
export async function startDynoxide(databasePath: string, print: (text: string) => void) {
  const program = await findDynoxide(print)
  await createDatabaseFile(databasePath)
  for (let attempt = 1; ; attempt++) {
    try {
      return await launch(program, databasePath)
    } catch (error) {
      // Another program can take the port between our finding it free and dynoxide's binding it.
      if (attempt === portsTried) throw error
    }
  }
}
