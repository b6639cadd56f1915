import { any, number, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, type MainTable, tenantPartition, type Write } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'

export const termsPartition = (tenantId: TenantId) => tenantPartition(tenantId, 'BUDGETS')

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
      .options({
        condition: {
          or: [
            { attr: 'pk', exists: false },
            { attr: 'revision', eq: changed.revision },
          ],
        },
      })

  return { pickFrom, replace }
}
