import type { TenantId } from '../../kernel/index.ts'
import type { SandboxJob, SandboxReply } from './schema.ts'

/** Where untrusted code and the operator's programs run: a child process, or a Lambda of its own. */
export type Sandbox = {
  /** The names of the programs that the operator allows. */
  programs: string[]
  /** The tenant decides whose turn it is or which instance serves it. The job is not told of it. */
  run(job: SandboxJob, caller: { tenantId: TenantId; signal: AbortSignal }): Promise<SandboxReply>
}
