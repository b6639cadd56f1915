import { number, PutTransaction, string } from 'dynamodb-toolbox'
import {
  defineEntity,
  getItem,
  getItems,
  type MainTable,
  tenantPartition,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { Tenant } from '../schema.ts'
import { addToRoster } from './roster.ts'

const tenants = defineEntity('Tenant', {
  id: string(),
  slug: string(),
  name: string(),
  createdAt: number(),
})
const slugs = defineEntity('Slug', { id: string(), slug: string(), name: string() })

export const tenantSortKey = 'TENANT'

const tenantKey = (tenantId: TenantId) => ({ pk: tenantPartition(tenantId), sk: tenantSortKey })
const slugKey = (slug: string) => ({ pk: `SLUG#${slug}`, sk: 'SLUG' })

export const readSlug = (table: MainTable, slug: string) => getItem(table, slugKey(slug), Tenant)

/** For ids from credentials and memberships, whose tenant exists. */
export const getTenant = async (table: MainTable, tenantId: TenantId) =>
  Tenant.parse(await getItem(table, tenantKey(tenantId), Tenant))

export const getTenants = async (table: MainTable, tenantIds: TenantId[]) =>
  Tenant.array().parse(await getItems(table, tenantIds.map(tenantKey)))

/** Refused if the slug is taken. */
export const addTenant = (table: MainTable, tenant: Tenant, createdAt: number) => [
  slugs(table)
    .build(PutTransaction)
    .item({ ...slugKey(tenant.slug), ...tenant })
    .options({ condition: { attr: 'pk', exists: false } }),
  tenants(table)
    .build(PutTransaction)
    .item({ ...tenantKey(tenant.id), ...tenant, createdAt }),
  addToRoster(table, { ...tenant, createdAt }),
]
