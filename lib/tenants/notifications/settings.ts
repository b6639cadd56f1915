import { transact } from '../../aws/index.ts'
import { type Actor, requireRight } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { stillPresent } from '../directory/store.ts'
import type { NotificationSettings } from './schema.ts'
import { putSettings, readSettings } from './store.ts'

export async function getNotificationSettings(
  deps: StoreDeps,
  actor: Actor,
): Promise<NotificationSettings> {
  requireRight(actor, 'use')
  return actor.kind === 'key' ? { mail: false } : readSettings(deps.table, actor)
}

export async function setNotificationSettings(
  deps: StoreDeps,
  actor: Actor,
  chosen: NotificationSettings,
): Promise<NotificationSettings> {
  requireRight(actor, 'use')
  if (actor.kind === 'person') {
    const { table } = deps
    await transact(stillPresent(table, actor.tenantId, actor.id), putSettings(table, actor, chosen))
  }
  return getNotificationSettings(deps, actor)
}
