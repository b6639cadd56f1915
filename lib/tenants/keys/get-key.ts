import type { MainTable } from '../../aws/index.ts'
import { RetinueError, type TenantId } from '../../kernel/index.ts'
import { findKey } from '../directory/key-store.ts'

export async function getKey(table: MainTable, tenantId: TenantId, id: string) {
  const key = await findKey(table, tenantId, id)
  if (!key) throw new RetinueError('not_found', `There is no key ${id}. It may be revoked already.`)
  return key
}
