import {
  type Actor,
  RetinueError,
  Role,
  requireRight,
  type TenantActor,
} from '../../kernel/index.ts'
import type { RunDeps } from '../deps.ts'
import { findRequest, type Request } from './store.ts'

/** An owner stands in for every role, so no request is left with nobody to decide it. */
export const inboxesOf = (actor: TenantActor) => [
  actor.id,
  ...(actor.role === 'owner' ? Role.options : [actor.role]),
]

export const mayDecide = (actor: TenantActor, { addressee }: Request) =>
  inboxesOf(actor).includes(addressee)

/** For those who may decide it, and whoever started its run. Others find nothing. */
export async function requireRequest(deps: RunDeps, actor: Actor, id: string): Promise<Request> {
  requireRight(actor, 'use')
  const request = await findRequest(deps.table, { tenantId: actor.tenantId, id })
  if (request && (mayDecide(actor, request) || request.starterId === actor.id)) return request
  throw new RetinueError('not_found', `There is no request ${id}.`)
}
