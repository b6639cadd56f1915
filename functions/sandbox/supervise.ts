import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import type { Bounds } from './bounds.ts'
import { boundedOutput } from './output.ts'

type Supervision = { bounds: Bounds; signal: AbortSignal; kill(): void }

/** Waits for a process to end, and ends it if it takes too long or prints too much. */
export async function supervise(child: ChildProcess, { bounds, signal, kill }: Supervision) {
  const output = boundedOutput(bounds.outputBytes)
  let limit: 'time' | 'output' | undefined

  function stop(reason: typeof limit) {
    limit ??= reason
    kill()
    // A process that it started could hold these open for ever.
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

  try {
    await once(child, 'close')
    return { limit, status: child.exitCode, endedBy: child.signalCode, printed: output.read() }
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', stopLate)
  }
}
