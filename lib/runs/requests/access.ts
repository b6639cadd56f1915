import {
  type Actor,
  RetinueError,
  Role,
  requireRight,
  type TenantActor,
} from '../../kernel/index.ts'
import { findActor } from '../../tenants/index.ts'
import type { RunDeps } from '../deps.ts'
import { findRequest, type Request } from './store.ts'

/** An owner stands in for every role, so no request is left with nobody to decide it. */
export const inboxesOf = (actor: TenantActor) => [
  actor.id,
  ...(actor.role === 'owner' ? Role.options : [actor.role]),
]

export const mayDecide = (actor: TenantActor, { addressee }: Request) =>
  inboxesOf(actor).includes(addressee)

/** The owners also stand in for a named approver who has left. */
async function withStandIn(deps: RunDeps, request: Request): Promise<Request> {
  const { tenantId, addressee, question } = request
  const isNamed = question.approver.kind === 'person'
  if (!isNamed || (await findActor(deps, tenantId, addressee))) return request
  const approver = { kind: 'role', role: 'owner' } as const
  return { ...request, addressee: approver.role, question: { ...question, approver } }
}

/** For those who may decide it, and whoever started its run. Others find nothing. */
export async function requireRequest(deps: RunDeps, actor: Actor, id: string): Promise<Request> {
  requireRight(actor, 'use')
  const stored = await findRequest(deps.table, { tenantId: actor.tenantId, id })
  const request = stored && (await withStandIn(deps, stored))
  if (request && (mayDecide(actor, request) || request.starterId === actor.id)) return request
  throw new RetinueError('not_found', `There is no request ${id}.`)
}
