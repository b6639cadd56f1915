import { createSandboxHandler, type SandboxHost } from '../../functions/sandbox/handler.ts'
import { fairQueue } from '../../lib/kernel/index.ts'
import type { Sandbox } from '../../lib/tools/index.ts'

const jobsAtOnce = 4

/** Does the sandbox function's job. Tenants take turns, so one's jobs hold up no other's for long. */
export function localSandbox(host: SandboxHost): Sandbox & { stop(): void } {
  const handle = createSandboxHandler(host)
  const inTurn = fairQueue(jobsAtOnce)
  const stopping = new AbortController()

  return {
    programs: [...host.programs.keys()],
    run(job, caller) {
      const signal = AbortSignal.any([caller.signal, stopping.signal])
      return inTurn(
        () => caller.tenantId,
        () => {
          signal.throwIfAborted()
          return handle(job, signal)
        },
      )
    },
    stop: () => stopping.abort(),
  }
}
