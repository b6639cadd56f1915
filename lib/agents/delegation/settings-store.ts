import { number, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  followsStored,
  getItem,
  type MainTable,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import { limits, type TenantId } from '../../kernel/index.ts'

const Settings = z.object({ maxDepth: z.int(), revision: z.int() })
type Settings = z.infer<typeof Settings>

const settings = defineEntity('DelegationSettings', { maxDepth: number(), revision: number() })

const keyOf = (tenantId: TenantId) => ({ pk: tenantPartition(tenantId, 'AGENTS'), sk: 'SETTINGS' })

export async function readSettings(table: MainTable, tenantId: TenantId): Promise<Settings> {
  const stored = await getItem(table, keyOf(tenantId), Settings)
  return stored ?? { maxDepth: limits.defaultDelegationDepth, revision: 0 }
}

/** Succeeds only over the revision before this one. */
export const putSettings = (table: MainTable, tenantId: TenantId, next: Settings): Write =>
  settings(table)
    .build(PutTransaction)
    .item({ ...keyOf(tenantId), ...next })
    .options({ condition: followsStored(next.revision) })
