import type { TenantId } from '../../kernel/index.ts'
import type { McpAuth } from './schema.ts'

/** A registry entry, as far as reaching its server goes. */
export type McpServer = {
  tenantId: TenantId
  entryId: string
  url: string
  auth: McpAuth
  /** For `token` alone. OAuth's tokens are found by the entry's id. */
  token?: string
}

export type ServerRef = Pick<McpServer, 'tenantId' | 'entryId' | 'url'>

export function headersOf({ auth, token }: McpServer): Record<string, string> {
  if (auth.type === 'none' || !token) return {}
  if (auth.type === 'token' && auth.header) return { [auth.header]: token }
  return { Authorization: `Bearer ${token}` }
}
