import { DeleteTransaction, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  followsStored,
  getItem,
  type MainTable,
  queryAll,
  tenantPartition,
  type Write,
} from '../../../aws/index.ts'
import type { TenantId } from '../../../kernel/index.ts'
import { Rule } from './schema.ts'

const rules = defineEntity('ComplianceRule', { json: string(), revision: number() })

const Stored = z.object({ json: z.string() }).transform(({ json }) => Rule.parse(JSON.parse(json)))

const partitionOf = (tenantId: TenantId) => tenantPartition(tenantId, 'RULES')
const keyOf = (tenantId: TenantId, id: string) => ({ pk: partitionOf(tenantId), sk: id })

export const readRules = (table: MainTable, tenantId: TenantId) =>
  queryAll(table, { partition: partitionOf(tenantId) }, Stored)

export const findRule = (table: MainTable, tenantId: TenantId, id: string) =>
  getItem(table, keyOf(tenantId, id), Stored)

/** Succeeds only over the revision before this one. */
export const putRule = (table: MainTable, tenantId: TenantId, rule: Rule): Write =>
  rules(table)
    .build(PutTransaction)
    .item({ ...keyOf(tenantId, rule.id), json: JSON.stringify(rule), revision: rule.revision })
    .options({ condition: followsStored(rule.revision) })

export const dropRule = (table: MainTable, tenantId: TenantId, id: string): Write =>
  rules(table)
    .build(DeleteTransaction)
    .key(keyOf(tenantId, id))
    .options({ condition: { attr: 'pk', exists: true } })
