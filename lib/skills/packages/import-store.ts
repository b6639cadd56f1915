import { number, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, getItem, type MainTable, tenantPartition } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'

const Imports = z.object({ count: z.int() })

const imports = defineEntity('PackageImports', { count: number() })

/**
 * A write that is refused if the name is imported meanwhile. The library allows namesakes, so two
 * first imports at once would otherwise make two packages.
 */
export async function guardName(table: MainTable, tenantId: TenantId, name: string) {
  const key = { pk: tenantPartition(tenantId, 'IMPORTS', name), sk: 'COUNT' }
  const count = (await getItem(table, key, Imports))?.count ?? 0
  return imports(table)
    .build(PutTransaction)
    .item({ ...key, count: count + 1 })
    .options({ condition: count ? { attr: 'count', eq: count } : { attr: 'pk', exists: false } })
}
