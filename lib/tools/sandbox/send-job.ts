import { limits, RetinueError } from '../../kernel/index.ts'
import type { ToolContext } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { SandboxJob, SandboxReply } from './schema.ts'

/** Output that was cut may end in half a secret, which scrubbing would not recognise. */
function withoutHalvedValue(text: string, values: string[]) {
  const overlapWith = (value: string) => {
    let length = value.length - 1
    while (length > 0 && !text.endsWith(value.slice(0, length))) length--
    return length
  }
  return text.slice(0, text.length - Math.max(0, ...values.map(overlapWith)))
}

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
  const reply = await sandbox.run(job, { tenantId: actor.tenantId, signal })
  if (typeof reply.ending === 'number') return reply

  const values = Object.values(job.variables)
  const stdout = withoutHalvedValue(reply.stdout, values)
  return { ...reply, stdout, stderr: withoutHalvedValue(reply.stderr, values) }
}
