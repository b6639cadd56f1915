import type { TenantId } from '../kernel/index.ts'

/** A tenant's large values, by a path of ids joined with slashes. */
export type Blobs = {
  /** Readers see all of the bytes or none. */
  put(tenantId: TenantId, path: string, bytes: Uint8Array): Promise<void>
  get(tenantId: TenantId, path: string): Promise<Uint8Array | undefined>
  deleteFolder(tenantId: TenantId, folder: string): Promise<void>
}
