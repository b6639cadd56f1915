// A reader that does what its file's name says, under the real watchdog.
import { startWatchdog } from '../../../functions/processes/watchdog.ts'

const hoard = []

const deeds = {
  hang() {
    for (;;);
  },
  swell() {
    // Buffers, which V8's limit on its heap does not count.
    while (hoard.length < 12) hoard.push(Buffer.alloc(2 ** 25, 1))
  },
  exit: () => process.exit(1),
  fault: () => process.send({ fault: new TypeError('A bug.') }),
  report: () => process.send({ extraction: { pid: process.pid, env: { ...process.env } } }),
}

startWatchdog(Number(process.argv[2]))
process.on('message', ({ name }) => deeds[name]())
