import { any, number, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  followsStored,
  getItem,
  type MainTable,
  tenantPartition,
  transact,
  untilUncontended,
  type Write,
} from '../../aws/index.ts'
import { RetinueError, type TenantId } from '../../kernel/index.ts'

const settings = defineEntity('BuiltInSetting', { revision: number(), value: any() })

/** One of a tenant's settings for the built-in tools. `blank` stands until it is stored. */
export function defineSetting<Value>(sk: string, Value: z.ZodType<Value>, blank: Value) {
  const Stored = z.object({ revision: z.int(), value: Value })
  const keyOf = (tenantId: TenantId) => ({ pk: tenantPartition(tenantId, 'BUILTINS'), sk })

  const read = async (table: MainTable, tenantId: TenantId) =>
    (await getItem(table, keyOf(tenantId), Stored)) ?? { revision: 0, value: blank }

  const replace = (table: MainTable, tenantId: TenantId, revision: number, value: Value): Write =>
    settings(table)
      .build(PutTransaction)
      .item({ ...keyOf(tenantId), revision: revision + 1, value })
      .options({ condition: followsStored(revision + 1) })

  /** `change` gives the next value with the events that announce it, or nothing to leave it. */
  const revise = (
    table: MainTable,
    tenantId: TenantId,
    basedOn: number | undefined,
    change: (before: Value) => Promise<{ value: Value; events: Write[] } | undefined>,
  ) =>
    untilUncontended(async () => {
      const before = await read(table, tenantId)
      if (basedOn !== undefined && basedOn !== before.revision) {
        const detail = 'This setting has changed since you opened it. Look at it, then save again.'
        throw new RetinueError('stale_revision', detail)
      }
      const after = await change(before.value)
      if (!after) return before
      const { value, events } = after
      const isSaved = await transact(replace(table, tenantId, before.revision, value), ...events)
      return isSaved ? { revision: before.revision + 1, value } : undefined
    })

  return { read, revise }
}
