import { fork } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'

const runtime = new URL('runtime.js', import.meta.url)

/** Runs a function of the template in a process that has its folder and environment, and no more. */
export async function startFunction({ Handler, Timeout, Environment }, folder, platformEnv) {
  const child = fork(runtime, [Handler, String(Timeout)], {
    cwd: folder,
    env: { ...Environment.Variables, ...platformEnv },
    execArgv: [],
    stdio: ['ignore', 'inherit', 'pipe', 'ipc'],
  })
  let log = ''
  child.stderr.on('data', (chunk) => {
    log += chunk
  })
  const closed = once(child, 'close')
  const crashed = closed.then(() => Promise.reject(new Error(`${Handler} crashed.\n${log}`)))
  const [port] = await Promise.race([once(child, 'message'), crashed])

  let running = 0
  child.on('message', () => running--)

  async function invokeStreaming(event) {
    running++
    const body = JSON.stringify(event)
    const reply = await fetch(`http://127.0.0.1:${port}`, { method: 'POST', body }).catch(
      () => crashed,
    )
    return reply.body
  }

  return {
    invokeStreaming,
    invoke: async (event) => JSON.parse(await text(await invokeStreaming(event))),
    /** From here on Lambda would freeze it. */
    hasReturned: () => running === 0,
    /** What it has logged since the last call. */
    takeLog() {
      const taken = log
      log = ''
      return taken
    },
    async stop() {
      child.kill()
      await closed
    },
  }
}
