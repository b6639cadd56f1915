import { limits, RetinueError } from '../../kernel/index.ts'
import type { ToolContext } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { SandboxJob, SandboxReply } from './schema.ts'

/** Lambda's limit on a payload is checked here, so that a job fits on both hosts or on neither. */
export async function sendJob(
  { sandbox }: Pick<ToolDeps, 'sandbox'>,
  { actor, signal }: Pick<ToolContext, 'actor' | 'signal'>,
  job: SandboxJob,
): Promise<SandboxReply> {
  if (Buffer.byteLength(JSON.stringify(job)) > limits.sandboxJobBytes) {
    const detail = `The code, arguments and files come to more than ${limits.sandboxJobBytes / 2 ** 20} MB as they are sent. Give it less.`
    throw new RetinueError('too_large', detail)
  }
  return sandbox.run(job, { tenantId: actor.tenantId, signal })
}
