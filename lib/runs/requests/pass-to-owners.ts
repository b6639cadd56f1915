import { transact } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { findActor } from '../../tenants/index.ts'
import type { RunDeps } from '../deps.ts'
import { announceAsking } from './open-request.ts'
import { findRequest, listInbox, moveRequest, type Request } from './store.ts'

// The owners take over from a named approver who has left. Both verbs are safe to repeat.

/** A request for a run's starter stays: without them the run cannot go on anyway. */
const isForNamedPerson = ({ question }: Request) => question.approver.kind === 'person'

const passToOwners = (deps: RunDeps, request: Request) =>
  transact(
    moveRequest(deps.table, request, 'owner'),
    announceAsking(deps, { ...request, addressee: 'owner' }),
  )

export async function passOnInbox(deps: RunDeps, tenantId: TenantId, formerPersonId: string) {
  const requests = await listInbox(deps.table, tenantId, formerPersonId)
  for (const request of requests.filter(isForNamedPerson)) await passToOwners(deps, request)
}

/** An agent's deployed version goes on naming someone after they have left. */
export async function passOnIfUnattended(deps: RunDeps, tenantId: TenantId, id: string) {
  const request = await findRequest(deps.table, { tenantId, id })
  if (!request || !isForNamedPerson(request)) return
  if (!(await findActor(deps, tenantId, request.addressee))) await passToOwners(deps, request)
}
