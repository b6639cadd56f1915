import type { TenantId } from '../../kernel/index.ts'
import type { ToolArguments, ToolContext } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import { describeReply } from '../sandbox/describe-reply.ts'
import { sendJob } from '../sandbox/send-job.ts'
import type { ToolOutput } from '../schema.ts'
import { argumentList, givenValue } from './argument-list.ts'
import type { CommandBinding, StoredVariable } from './schema.ts'
import { openCommandVariables } from './variables.ts'

type Entry = { tenantId: TenantId; entryId: string; program: string; variables: StoredVariable[] }

export async function callCommand(
  deps: Pick<ToolDeps, 'sandbox' | 'vault'>,
  context: ToolContext,
  entry: Entry,
  binding: CommandBinding,
  args: ToolArguments,
): Promise<ToolOutput> {
  const reply = await sendJob(deps, context, {
    kind: 'command',
    program: entry.program,
    args: argumentList(binding, args),
    stdin: binding.stdin ? String(givenValue(args, binding.stdin) ?? '') : '',
    variables: await openCommandVariables(deps, context, entry),
  })
  return describeReply(reply)
}
