import type { Deps } from '../../../functions/deps.ts'
import type { Actor } from '../../../lib/kernel/index.ts'
import { claimOf, createOwnerLink, signIn, signOut } from '../../../lib/tenants/index.ts'

/** The operator cannot act inside a tenant, so the host signs in as its owner for the work. */
export async function asOwner(deps: Deps, slug: string, work: (owner: Actor) => Promise<void>) {
  const link = await createOwnerLink(deps, { kind: 'operator' }, slug)
  const { sessionToken } = await signIn(deps, new URL(link.url).hash.slice(1))
  const claim = claimOf(deps, sessionToken)
  const owner = await claim.verify()
  try {
    await work(owner)
  } finally {
    await signOut(deps, claim, sessionToken)
  }
}
