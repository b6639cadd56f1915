import { announce, type MainTable, transact } from '../aws/index.ts'
import { type Actor, type Clock, requireRight, type TenantActor } from '../kernel/index.ts'
import type { RenameThreadInput } from './schema.ts'
import { findThread, putThread, removeThread, saveTitle } from './store.ts'
import { newThreadId, requireOwn, type Thread, viewThread } from './thread.ts'

type Deps = { table: MainTable; clock: Clock }

export const threadDeleted = 'thread.deleted'

export async function requireThread(table: MainTable, actor: TenantActor, threadId: string) {
  const thread = await findThread(table, actor.tenantId, threadId)
  return requireOwn(actor, threadId, thread && { thread }).thread
}

/** The caller has checked that the actor may use the agent. */
export async function createThread(deps: Deps, actor: TenantActor, agentId: string) {
  const now = deps.clock.now()
  const thread: Thread = {
    id: newThreadId(agentId, now),
    ownerId: actor.id,
    agentId,
    title: 'New chat',
    titleSource: 'none',
    inbox: [],
    lastTurn: 0,
    replaced: [],
    revision: 0,
    updatedAt: now,
  }
  await putThread(deps.table, actor.tenantId, thread)
  return viewThread(thread)
}

export async function getThread(deps: Deps, actor: Actor, threadId: string) {
  requireRight(actor, 'use')
  return viewThread(await requireThread(deps.table, actor, threadId))
}

export async function renameThread(
  deps: Deps,
  actor: Actor,
  threadId: string,
  { title }: RenameThreadInput,
) {
  requireRight(actor, 'use')
  await requireThread(deps.table, actor, threadId)
  const thread = await saveTitle(deps.table, actor.tenantId, threadId, {
    title,
    titleSource: 'person',
  })
  return viewThread(requireOwn(actor, threadId, thread && { thread }).thread)
}

/** The thread is gone at once. Its event has the turns and their runs erased. */
export async function deleteThread(deps: Deps, actor: Actor, threadId: string) {
  requireRight(actor, 'use')
  await requireThread(deps.table, actor, threadId)
  await transact(
    removeThread(deps.table, actor.tenantId, threadId),
    announce(deps, actor.tenantId, actor, {
      type: threadDeleted,
      subject: { kind: 'thread', id: threadId },
    }),
  )
  return { id: threadId }
}
