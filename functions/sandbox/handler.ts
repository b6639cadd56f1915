import { SandboxJob, type SandboxReply } from '../../lib/tools/index.ts'
import { type Bounds, defaultBounds } from './bounds.ts'
import type { Programs } from './programs.ts'
import { runProgram } from './run-program.ts'

export type SandboxHost = { programs: Programs; bounds?: Partial<Bounds> }

/** Runs one job. It is given no table, bucket or key, so it can reach only what the job holds. */
export function createSandboxHandler(host: SandboxHost) {
  const bounds = { ...defaultBounds, ...host.bounds }
  return (event: unknown, signal = new AbortController().signal): Promise<SandboxReply> => {
    const job = SandboxJob.parse(event)
    return runProgram(job, { path: host.programs.get(job.program), bounds, signal })
  }
}
