import { transact } from '../../aws/index.ts'
import {
  type Actor,
  type Page,
  type PageQuery,
  requireRight,
  toTimestamp,
} from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import type { MarkReadInput, Notification, UnreadNotifications } from './schema.ts'
import { dropMark, marksBetween, newestMarks, pageOfNotifications, type Reader } from './store.ts'

/** The caller's own, newest first. */
export async function listStoredNotifications(
  { table, clock }: StoreDeps,
  actor: Actor,
  { cursor }: PageQuery,
): Promise<Page<Notification>> {
  requireRight(actor, 'use')
  const { items, next } = await pageOfNotifications(table, actor, clock.now(), cursor)
  const [newest, oldest] = [items[0], items.at(-1)]
  const marks = newest && oldest ? await marksBetween(table, actor, oldest.id, newest.id) : []
  const unreadIds = new Set(marks.map(({ id }) => id))

  const views = items.map((item) => ({
    ...item,
    detail: item.detail ?? null,
    runId: item.runId ?? null,
    createdAt: toTimestamp(item.createdAt),
    read: !unreadIds.has(item.id),
  }))
  return { items: views, next }
}

export async function countUnread(deps: StoreDeps, actor: Actor): Promise<UnreadNotifications> {
  requireRight(actor, 'use')
  const newest = await newestMarks(deps.table, actor, deps.clock.now())
  return { count: newest.length, newest }
}

async function dropMarks({ table }: StoreDeps, reader: Reader, ids: string[]) {
  if (ids.length > 0) await transact(...ids.map((id) => dropMark(table, reader, id)))
}

/** Answers what is then unread. Ids that are not the caller's change nothing. */
export async function markRead(
  deps: StoreDeps,
  actor: Actor,
  { ids }: MarkReadInput,
): Promise<UnreadNotifications> {
  requireRight(actor, 'use')
  if (ids) await dropMarks(deps, actor, [...new Set(ids)])

  let unread = await countUnread(deps, actor)
  while (!ids && unread.count > 0) {
    const pageIds = unread.newest.map(({ id }) => id)
    await dropMarks(deps, actor, pageIds)
    unread = await countUnread(deps, actor)
  }
  return unread
}
