import { type ChildProcess, spawn } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import { type CommandJob, SandboxReply } from '../../lib/tools/index.ts'
import type { Bounds } from './bounds.ts'
import { supervise } from './supervise.ts'

type Run = { path: string | undefined; bounds: Bounds; signal: AbortSignal }

/** It has the status that a shell gives for a program that is not there. */
const unstarted = (stderr: string) => SandboxReply.parse({ ending: 127, stdout: '', stderr })

function endGroup(child: ChildProcess) {
  try {
    if (child.pid) process.kill(-child.pid, 'SIGKILL')
  } catch {
    // The group has ended already, or this is Windows, which has none.
    child.kill('SIGKILL')
  }
}

async function runIn(cwd: string, path: string, job: CommandJob, run: Run) {
  const child = spawn(path, job.args, { cwd, env: job.variables, detached: true })
  const kill = () => endGroup(child)
  // What it leaves running in the background ends with it.
  child.on('exit', kill)
  // A program need not read its input.
  child.stdin.on('error', () => {}).end(job.stdin)

  const { limit, status, endedBy, printed } = await supervise(child, { ...run, kill })
  const ending = limit ?? status ?? 128 + constants.signals[endedBy ?? 'SIGKILL']
  return SandboxReply.parse({ ending, ...printed })
}

/** Runs one of the operator's programs, with no shell, in a folder and a process group of its own. */
export async function runProgram(job: CommandJob, run: Run): Promise<SandboxReply> {
  if (!run.path) return unstarted(`The operator no longer allows ${job.program}. Tell an admin.`)

  const cwd = await mkdtemp(join(tmpdir(), 'retinue-command-'))
  try {
    return await runIn(cwd, run.path, job, run)
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    if (!syscall?.startsWith('spawn')) throw error
    return unstarted(`${job.program} could not be started (${code}). Tell the operator.`)
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 2 })
  }
}
