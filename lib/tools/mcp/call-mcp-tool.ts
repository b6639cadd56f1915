import { hasCode } from '../../kernel/index.ts'
import type { ToolArguments, ToolContext } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { ToolOutput } from '../schema.ts'
import type { McpBinding } from './schema.ts'
import type { McpServer } from './server.ts'
import { withToken } from './with-token.ts'

/** Throws if the call got no answer. `unauthorised` says that the caller's token was refused. */
export async function callMcpTool(
  deps: ToolDeps,
  context: Pick<ToolContext, 'signal' | 'conceal'>,
  server: McpServer,
  binding: McpBinding,
  args: ToolArguments,
): Promise<ToolOutput & { unauthorised?: true }> {
  const { sendCall } = await import('./send-call.ts')
  const call = { binding, args, signal: context.signal }
  try {
    return await withToken(deps, server, context, (ready) => sendCall(deps.network, ready, call))
  } catch (error) {
    if (!hasCode(error, 'credential_refused') || server.auth.type === 'oauth') throw error
    return { text: error.message, isError: true, unauthorised: true }
  }
}
