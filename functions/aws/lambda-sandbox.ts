import { type Sandbox, SandboxReply } from '../../lib/tools/index.ts'
import { Programs } from '../sandbox/programs.ts'
import type { Environment } from './environment.ts'

/** Sends each job to the sandbox's function, and waits for its reply. */
export function lambdaSandbox(environment: Environment): Sandbox {
  let invoker: Promise<typeof import('./invoke-once.ts')> | undefined
  return {
    programs: [...Programs.parse(environment.RETINUE_PROGRAMS).keys()],
    async run(job, { tenantId, signal }) {
      // Most turns run no code, and need not load Lambda's client.
      invoker ??= import('./invoke-once.ts')
      const { invokeOnce } = await invoker
      const target = { FunctionName: environment.RETINUE_SANDBOX_FUNCTION, TenantId: tenantId }
      return SandboxReply.parse(await invokeOnce(target, job, signal))
    },
  }
}
