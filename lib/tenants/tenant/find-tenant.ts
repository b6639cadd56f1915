import type { MainTable } from '../../aws/index.ts'
import { RetinueError } from '../../kernel/index.ts'
import { Slug, type Tenant } from '../schema.ts'
import { readSlug } from './store.ts'

/** Needs no actor: a tenant's name is on its sign-in page for anyone to see. */
export async function findTenantBySlug(
  deps: { table: MainTable },
  slug: string,
): Promise<Tenant | undefined> {
  return Slug.safeParse(slug).success ? readSlug(deps.table, slug) : undefined
}

export async function getTenantBySlug(deps: { table: MainTable }, slug: string): Promise<Tenant> {
  const tenant = await findTenantBySlug(deps, slug)
  if (tenant) return tenant
  throw new RetinueError('not_found', 'No organisation has this address. Check its spelling.')
}

export const chatUrlOf = (deps: { publicUrl: string }, tenant: Tenant) =>
  `${deps.publicUrl}/t/${tenant.slug}`
