import { newId, type TenantId } from '../../kernel/index.ts'
import { addCredential } from '../credentials/store.ts'
import { newToken } from '../credentials/token.ts'
import type { StoreDeps } from '../deps.ts'
import { addKey, type StoredKey } from '../directory/key-store.ts'
import { idPrefixes } from '../directory/store.ts'

type Fields = Pick<StoredKey, 'name' | 'role' | 'teamIds' | 'ownerId' | 'actsAsOwner'>

/** A new key, its secret, and the writes that make it work. */
export function mintKey(deps: StoreDeps, tenantId: TenantId, fields: Fields) {
  const createdAt = deps.clock.now()
  const id = newId(idPrefixes.key, createdAt)
  const { token, tokenHash } = newToken(tenantId, fields.actsAsOwner ? fields.ownerId : id)
  const key = { ...fields, tenantId, id, tokenHash, hint: token.slice(-4), createdAt, revision: 1 }
  const writes = [
    addKey(deps.table, key),
    addCredential(deps.table, { tenantId, tokenHash, kind: 'key' }),
  ]
  return { key, apiKey: token, writes }
}
