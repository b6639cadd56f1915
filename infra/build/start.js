// `npm start`. It is no `prestart` script, because npm skips those when scripts are turned off.
import { pathToFileURL } from 'node:url'
import { getReady } from './get-ready.js'
import { inProject } from './project.js'

// npm cannot pass on a `kill -9`. It shows as a new parent, and the host then stops too.
const npmPid = process.ppid
setInterval(() => {
  if (process.ppid !== npmPid) process.kill(process.pid, 'SIGTERM')
}, 200).unref()

await getReady()
// The command runs in this process, where signals from npm and the terminal reach it.
process.argv.splice(2, 0, 'start')
await import(pathToFileURL(inProject('dist/server/retinue.js')).href)
