import { unstash } from '../../aws/index.ts'
import {
  type Actor,
  invalidInput,
  type Page,
  requireRight,
  type TenantActor,
  toTimestamp,
} from '../../kernel/index.ts'
import { nameOf } from '../../tenants/index.ts'
import type { RunDeps } from '../deps.ts'
import { pageSteps } from '../records/step-store.ts'
import { taskOf } from '../records/task.ts'
import { inboxesOf, mayDecide, requireRequest } from './access.ts'
import { Decision, type RequestQuery, type RequestSummary, type RequestView } from './schema.ts'
import { pageOpenRequests, type Request } from './store.ts'

function namesIn(deps: RunDeps, { tenantId }: TenantActor, requests: Request[]) {
  const ids = requests.flatMap(({ starterId, addressee, decided }) => [
    starterId,
    addressee,
    decided?.by ?? '',
  ])
  return nameOf(
    deps,
    tenantId,
    ids.map((id) => ({ kind: 'principal', id })),
  )
}

const summarise = (request: Request, names: Map<string, string>): RequestSummary => ({
  ...request,
  ...request.question,
  agentName: request.chain.at(-1)?.name ?? '',
  startedBy: names.get(request.starterId) ?? '',
  approverName: names.get(request.addressee) ?? null,
  createdAt: toTimestamp(request.createdAt),
  expiresAt: toTimestamp(request.expiresAt),
})

export const textOfRequest = async (deps: RunDeps, request: Request) =>
  taskOf((await pageSteps(deps, request, 0, 1)).steps)

export async function getRequest(deps: RunDeps, actor: Actor, id: string): Promise<RequestView> {
  requireRight(actor, 'use')
  const request = await requireRequest(deps, actor, id)
  const { decided, question } = request
  const names = await namesIn(deps, actor, [request])
  const decision = decided && {
    ...(await unstash(deps.blobs, actor.tenantId, decided.decision, Decision)),
    by: names.get(decided.by) ?? '',
    at: toTimestamp(decided.at),
  }
  return {
    ...summarise(request, names),
    text: await textOfRequest(deps, request),
    mayDecide: mayDecide(actor, request),
    mayEdit: question.mayEdit,
    maySendBack: question.maySendBack,
    decision: decision ?? null,
  }
}

function readCursor(cursor: string | undefined) {
  const [, position, inner] = /^(\d)\.(.+)$/.exec(cursor ?? '') ?? []
  if (cursor && !inner) {
    throw invalidInput([
      { field: 'cursor', message: 'Pass the `next` of the previous page as it is.' },
    ])
  }
  return { first: Number(position ?? 0), inner }
}

/** The open requests that the caller may decide: their own, then those of their role. */
export async function listRequests(
  deps: RunDeps,
  actor: Actor,
  { cursor, agentId }: RequestQuery,
): Promise<Page<RequestSummary>> {
  requireRight(actor, 'use')
  const { first, inner } = readCursor(cursor)
  const found: Request[] = []
  let next: string | null = null

  for (const [position, inbox] of inboxesOf(actor).entries()) {
    if (position < first || next) continue
    const from = position === first ? inner : undefined
    const page = await pageOpenRequests(deps.table, actor.tenantId, inbox, from)
    found.push(...page.items)
    next = page.next && `${position}.${page.next}`
  }

  const wanted = found.filter(({ chain }) => !agentId || chain.some(({ id }) => id === agentId))
  const names = await namesIn(deps, actor, wanted)
  return { items: wanted.map((request) => summarise(request, names)), next }
}
