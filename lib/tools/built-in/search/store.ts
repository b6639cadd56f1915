import * as z from 'zod'
import type { TenantId } from '../../../kernel/index.ts'
import { defineSetting } from '../settings-store.ts'
import { SearchProvider } from './schema.ts'

const Connection = z.object({
  provider: SearchProvider,
  url: z.string(),
  priceUsd: z.string().nullable(),
  /** `ownerId` gave it, and is told when it is refused. */
  key: z.object({ sealed: z.string(), ownerId: z.string(), isRefused: z.boolean() }).nullable(),
})
export type Connection = z.infer<typeof Connection>

export const searchSetting = defineSetting('SEARCH', Connection.nullable(), null)

/** A key opens only for the address that it was given for. */
export const keyPlace = (tenantId: TenantId, url: string) => ({
  tenantId,
  place: ['web_search', url],
})

export const searchSubject = { kind: 'tool', id: 'web_search', name: 'Web search' }
