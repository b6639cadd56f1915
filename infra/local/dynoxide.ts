import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { type AddressInfo, createServer } from 'node:net'
import { setTimeout } from 'node:timers/promises'

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

/** Starts the local DynamoDB engine. It answers any origin, so it gets a random loopback port. */
export async function startDynoxide(databasePath: string) {
  const program = createRequire(import.meta.url).resolve('@dynoxide/linux-x64/dynoxide')
  const port = await freePort()
  const flags = ['--host', '127.0.0.1', '--port', String(port), '--db-path', databasePath]
  const child = spawn(program, flags, { stdio: 'ignore' })
  const exited = once(child, 'exit')
  const endpoint = `http://127.0.0.1:${port}`

  while (!(await fetch(endpoint).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error('The local database did not start.')
    await setTimeout(10)
  }
  return {
    endpoint,
    async stop() {
      child.kill()
      await exited
    },
  }
}
