import type { TenantId } from '../kernel/index.ts'

/** Makes a key for each secret. Its wrapped form is stored, and opens only for the same tenant. */
export type Vault = {
  newKey(tenantId: TenantId): Promise<{ key: Uint8Array; wrapped: Uint8Array }>
  openKey(tenantId: TenantId, wrapped: Uint8Array): Promise<Uint8Array>
}
