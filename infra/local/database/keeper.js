// Runs the program in its arguments for as long as its own input stays open. The system closes
// that pipe however the parent ends, so the program is stopped even after `kill -9`.
import { spawn } from 'node:child_process'

const graceMs = 1000

const [program = '', ...flags] = process.argv.slice(2)
const child = spawn(program, flags, { stdio: ['ignore', 'ignore', 'inherit'], windowsHide: true })

function stop() {
  child.kill()
  setTimeout(() => child.kill('SIGKILL'), graceMs)
}

child.on('exit', (code) => process.exit(code ?? 1))
child.on('error', (error) => {
  console.error(error.message)
  process.exit(1)
})
process.stdin.on('close', stop).resume()
process.on('SIGTERM', stop)
