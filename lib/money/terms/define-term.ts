import { any, ConditionCheck, number, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, type MainTable, tenantPartition, type Write } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'

export const termsPartition = (tenantId: TenantId) => tenantPartition(tenantId, 'BUDGETS')

const stillAt = (revision: number) => ({
  or: [
    { attr: 'pk' as const, exists: false },
    { attr: 'revision' as const, eq: revision },
  ],
})

/** One part of a tenant's terms. Every field has a default, which stands until the part is stored. */
export function defineTerm<Shape extends Record<string, z.ZodDefault>>(
  entityName: string,
  sk: string,
  shape: Shape,
) {
  const Fields = z.object(shape)
  const Revised = z.object({ revision: z.int().default(0) })
  const attributes = Object.fromEntries(Object.keys(shape).map((name) => [name, any()]))
  const entity = defineEntity(entityName, { ...attributes, revision: number() })

  function pickFrom(items: Record<string, unknown>[]) {
    const item = items.find((candidate) => candidate.sk === sk) ?? {}
    return { ...Fields.parse(item), ...Revised.parse(item) }
  }

  /** Takes the part as it was read, with changes laid over it. Refused if it has moved on since. */
  const replace = (
    table: MainTable,
    tenantId: TenantId,
    changed: ReturnType<typeof pickFrom>,
  ): Write =>
    entity(table)
      .build(PutTransaction)
      .item({ ...changed, pk: termsPartition(tenantId), sk, revision: changed.revision + 1 })
      .options({ condition: stillAt(changed.revision) })

  /** Refuses a transaction if the part has moved on since it was read. */
  const unchanged = (table: MainTable, tenantId: TenantId, asRead: { revision: number }): Write =>
    entity(table)
      .build(ConditionCheck)
      .key({ pk: termsPartition(tenantId), sk })
      .condition(stillAt(asRead.revision))

  return { pickFrom, replace, unchanged }
}
