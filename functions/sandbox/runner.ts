// The program of a sandbox process: it is sent one job, and answers with how that ended.
import { writeSync } from 'node:fs'
import { startWatchdog } from '../processes/watchdog.ts'
import type { Outside } from './engines/machine.ts'
import { runJob } from './engines/run-job.ts'
import type { FromRunner, ToRunner, WebAnswer } from './messages.ts'

const send = (message: FromRunner) => process.send?.(message)
const awaited: ((answer: WebAnswer) => void)[] = []

const outside: Outside = {
  // At once, so that what was printed before an endless loop is not lost with the process.
  print(stream, text) {
    const bytes = Buffer.from(text)
    const descriptor = stream === 'stdout' ? 1 : 2
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(descriptor, bytes, sent)
  },
  request: (request) => new Promise((resolve) => send({ id: awaited.push(resolve) - 1, request })),
}

// So that a script gives the same dates on every host.
process.env.TZ = 'UTC'
startWatchdog(Number(process.argv[2]))
process.on('message', async (message: ToRunner) => {
  if ('answer' in message) awaited[message.id]?.(message.answer)
  else send({ outcome: await runJob(message.job, message.bounds, outside) })
})
