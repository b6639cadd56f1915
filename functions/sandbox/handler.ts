import { type Network, SandboxJob, type SandboxReply } from '../../lib/tools/index.ts'
import type { NodeProgram } from '../processes/fork-confined.ts'
import { type Bounds, defaultBounds } from './bounds.ts'
import type { Programs } from './programs.ts'
import { runCode } from './run-code.ts'
import { runProgram } from './run-program.ts'

export type SandboxHost = {
  /** The built `runner.ts`. */
  runner: NodeProgram
  network: Network
  programs: Programs
  bounds?: Partial<Bounds>
}

/** Runs one job. It is given no table, bucket or key, so it can reach only what the job holds. */
export function createSandboxHandler({ runner, network, programs, ...host }: SandboxHost) {
  const bounds = { ...defaultBounds, ...host.bounds }
  return (event: unknown, signal = new AbortController().signal): Promise<SandboxReply> => {
    const job = SandboxJob.parse(event)
    return job.kind === 'command'
      ? runProgram(job, { path: programs.get(job.program), bounds, signal })
      : runCode(job, { runner, network, bounds, signal })
  }
}
