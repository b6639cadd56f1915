import { limits } from '../../kernel/index.ts'
import type { Discovered } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import { withoutSecret } from '../registry/sources/without-secret.ts'
import type { McpBinding } from './schema.ts'
import type { McpServer } from './server.ts'
import { withToken } from './with-token.ts'

/** All of a server's tools, by name. Throws `credential_refused` if the server wants another. */
export async function discoverTools(
  deps: ToolDeps,
  server: McpServer,
): Promise<Discovered<McpBinding>[]> {
  const { listTools } = await import('./list-tools.ts')
  const signal = AbortSignal.timeout(limits.mcpListSeconds * 1000)
  return withToken(deps, server, { signal, conceal() {} }, (ready) =>
    withoutSecret(ready.token, () => listTools(deps.network, ready, signal)),
  )
}
