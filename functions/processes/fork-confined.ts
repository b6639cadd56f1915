import { fork } from 'node:child_process'

/** A built program, with any flags that Node needs to run it. */
export type NodeProgram = { script: string; execArgv?: string[] }

/** The watchdog and the system send the first, and V8 the second when its heap is full. */
export const isOutOfMemory = (endedBy: unknown) => endedBy === 'SIGKILL' || endedBy === 'SIGABRT'

/**
 * Starts a process that finds no credential in its environment. It is told its memory as its one
 * argument, for `startWatchdog`.
 */
export function forkConfined(
  { script, execArgv = [] }: NodeProgram,
  memoryBytes: number,
  output: 'ignore' | 'pipe' = 'ignore',
) {
  return fork(script, [String(memoryBytes)], {
    execArgv: [...execArgv, `--max-old-space-size=${Math.ceil(memoryBytes / 2 ** 20)}`],
    env: {},
    serialization: 'advanced',
    stdio: ['ignore', output, output, 'ipc'],
  })
}
