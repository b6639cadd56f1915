import type { TenantId } from '../../kernel/index.ts'
import type { SandboxJob, SandboxReply } from './schema.ts'

/** Where untrusted code and the operator's programs run: a child process, or a Lambda of its own. */
export type Sandbox = {
  /** The names of the programs that the operator allows. */
  programs: string[]
  /** The tenant only decides whose turn it is, and is not passed on. */
  run(job: SandboxJob, caller: { tenantId: TenantId; signal: AbortSignal }): Promise<SandboxReply>
}
