import { type ChildProcess, spawn } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import type { CommandJob, SandboxReply } from '../../lib/tools/index.ts'
import type { Bounds } from './bounds.ts'
import { boundedOutput } from './output.ts'

type Ending = SandboxReply['ending']
type Run = { path: string | undefined; bounds: Bounds; signal: AbortSignal }

/** A shell's status for a program that is not there. */
const notFound = 127

const unstarted = (stderr: string): SandboxReply => ({
  ending: notFound,
  stdout: '',
  stderr,
  written: {},
  deleted: [],
})

function endGroup(child: ChildProcess) {
  try {
    if (child.pid) process.kill(-child.pid, 'SIGKILL')
  } catch {
    // The group has ended already, or this is Windows, which has none.
    child.kill('SIGKILL')
  }
}

function watch(child: ChildProcess, job: CommandJob, { bounds, signal }: Run) {
  const output = boundedOutput(bounds.outputBytes)
  let limit: Ending | undefined

  function stop(reason: Ending) {
    limit ??= reason
    endGroup(child)
    // A process that has left the group could hold these open for ever.
    child.stdout?.destroy()
    child.stderr?.destroy()
  }
  const stopLate = () => stop('time')
  const timer = setTimeout(stopLate, bounds.timeMs)
  signal.addEventListener('abort', stopLate)
  if (signal.aborted) stopLate()

  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.on('data', (bytes: Buffer) => output.add(stream, bytes) || stop('output'))
  }
  // A program need not read its input.
  child.stdin?.on('error', () => {}).end(job.stdin)
  child.on('exit', () => endGroup(child))

  return new Promise<SandboxReply>((resolve) => {
    child.on('error', ({ code }: NodeJS.ErrnoException) =>
      resolve(unstarted(`${job.program} could not be started (${code}). Tell the operator.`)),
    )
    child.on('close', (status, endedBy) => {
      const ending = limit ?? status ?? 128 + constants.signals[endedBy ?? 'SIGKILL']
      resolve({ ending, ...output.read(), written: {}, deleted: [] })
    })
  }).finally(() => {
    clearTimeout(timer)
    signal.removeEventListener('abort', stopLate)
  })
}

/** Runs one of the operator's programs, with no shell, in a folder and a process group of its own. */
export async function runProgram(job: CommandJob, run: Run): Promise<SandboxReply> {
  if (!run.path) return unstarted(`The operator no longer allows ${job.program}. Tell an admin.`)

  const cwd = await mkdtemp(join(tmpdir(), 'retinue-command-'))
  try {
    const child = spawn(run.path, job.args, { cwd, env: job.variables, detached: true })
    return await watch(child, job, run)
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 2 })
  }
}
