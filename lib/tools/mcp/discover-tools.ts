import { limits } from '../../kernel/index.ts'
import type { Discovered } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { McpBinding } from './schema.ts'
import type { McpServer } from './server.ts'

/** All of a server's tools, by name. Throws `credential_refused` if the server wants another. */
export async function discoverTools(
  deps: ToolDeps,
  server: McpServer,
  signal = AbortSignal.timeout(limits.mcpListSeconds * 1000),
): Promise<Discovered<McpBinding>[]> {
  const { listTools } = await import('./list-tools.ts')
  return listTools(deps.network, server, signal)
}
