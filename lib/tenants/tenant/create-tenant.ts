import { announce, transact } from '../../aws/index.ts'
import { type Actor, newId, RetinueError, requireOperator, TenantId } from '../../kernel/index.ts'
import type { LinkDeps } from '../deps.ts'
import { addPerson, newPerson } from '../directory/person-store.ts'
import { mintKey } from '../keys/mint-key.ts'
import type { CreateTenantInput, NewTenant } from '../schema.ts'
import { mailInvitation } from '../sign-in/mails.ts'
import { mintLink } from '../sign-in/mint-link.ts'
import { chatUrlOf } from './find-tenant.ts'
import { addTenant } from './store.ts'

/** Creates the tenant together with its first owner, and a key that acts as that owner. */
export async function createTenant(
  deps: LinkDeps,
  actor: Actor,
  input: CreateTenantInput,
): Promise<NewTenant> {
  requireOperator(actor)

  const now = deps.clock.now()
  const tenant = { id: TenantId.parse(newId('ten', now)), slug: input.slug, name: input.name }
  const owner = newPerson(tenant.id, { email: input.ownerEmail, role: 'owner', teamIds: [] }, now)
  const key = mintKey(deps, tenant.id, {
    name: "Owner's key",
    role: 'owner',
    teamIds: [],
    ownerId: owner.id,
    actsAsOwner: true,
  })
  const link = mintLink(deps, tenant, owner, { purpose: 'invitation' })

  const created = await transact(
    ...addTenant(deps.table, tenant, now),
    ...addPerson(deps.table, owner),
    ...key.writes,
    link.write,
    announce(deps, tenant.id, actor, {
      type: 'tenant.created',
      subject: { kind: 'tenant', id: tenant.id, name: tenant.name },
      details: { ownerId: owner.id },
    }),
  )
  if (!created) {
    throw new RetinueError('already_exists', `The slug ${input.slug} is taken. Choose another.`)
  }

  if (input.sendMail ?? true) await mailInvitation(deps, tenant, owner, link.url)
  return { ...tenant, chatUrl: chatUrlOf(deps, tenant), apiKey: key.apiKey, signInUrl: link.url }
}
