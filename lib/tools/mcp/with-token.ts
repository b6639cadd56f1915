import type { ToolContext } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { McpServer } from './server.ts'

/** Does the work with whatever token the server takes. */
export async function withToken<Result>(
  deps: ToolDeps,
  server: McpServer,
  caller: Pick<ToolContext, 'signal' | 'conceal'>,
  work: (server: McpServer) => Promise<Result>,
): Promise<Result> {
  if (server.auth.type === 'oauth') {
    const { withAccessToken } = await import('./oauth/with-access-token.ts')
    return withAccessToken(deps, server, caller, (token) => work({ ...server, token }))
  }
  if (server.token) caller.conceal(server.token)
  return work(server)
}
