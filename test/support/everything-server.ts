import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { onTestFinished } from 'vitest'

const require = createRequire(import.meta.url)

// It has no setting for its address, and would listen on every interface.
const onLoopback = `
  import { Server } from 'node:net'
  const { listen } = Server.prototype
  Server.prototype.listen = function () {
    return listen.call(this, 0, '127.0.0.1', () => process.send(this.address()))
  }
  process.on('disconnect', () => process.exit())`

/** The protocol's reference server, until the test ends. Never call its tool that downloads. */
export async function givenEverythingServer(stack) {
  const main = require.resolve('@modelcontextprotocol/server-everything/dist/index.js')
  const preload = `data:text/javascript,${encodeURIComponent(onLoopback)}`
  const child = spawn(process.execPath, ['--import', preload, main, 'streamableHttp'], {
    env: {},
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  onTestFinished(() => void child.kill())

  const [{ address, port }] = await once(child, 'message')
  stack.deps.network.allowHosts.push(`${address}:${port}`)
  return { address, url: `http://${address}:${port}/mcp` }
}
