import { announce } from '../../../aws/index.ts'
import type { TenantId } from '../../../kernel/index.ts'
import type { ToolDeps } from '../../deps.ts'
import { type Connection, searchSetting, searchSubject } from './store.ts'

/** Its owner is told of a refusal once. News of an old key does not touch the one that replaced it. */
export async function markKey(
  deps: ToolDeps,
  tenantId: TenantId,
  { key: used }: Connection,
  { isRefused }: { isRefused: boolean },
) {
  if (!used || used.isRefused === isRefused) return
  const details = { cause: 'refused', ownerId: used.ownerId }
  const expiry = { type: 'credential.expired', subject: searchSubject, details } as const

  await searchSetting.revise(deps.table, tenantId, undefined, async (now) => {
    if (now?.key?.sealed !== used.sealed || now.key.isRefused === isRefused) return undefined
    const events = isRefused ? [announce(deps, tenantId, { kind: 'system' }, expiry)] : []
    return { value: { ...now, key: { ...used, isRefused } }, events }
  })
}
