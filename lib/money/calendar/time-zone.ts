import { announce, type MainTable, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, type Clock, RetinueError, requireRight } from '../../kernel/index.ts'
import { readTerms } from '../terms/read-terms.ts'
import { movedTo, todayIn } from './days.ts'
import type { SetTimeZoneInput, TenantTimeZone } from './schema.ts'
import { calendarTerm } from './store.ts'

type Deps = { table: MainTable; clock: Clock }

export async function getTimeZone(deps: Deps, actor: Actor): Promise<TenantTimeZone> {
  requireRight(actor, 'use')
  const { calendar } = await readTerms(deps, actor.tenantId)
  const { timeZone, revision } = calendar
  return { timeZone, today: todayIn(calendar, deps.clock.now()), revision }
}

/** Past calls keep their days, and today never goes back. */
export async function setTimeZone(
  deps: Deps,
  actor: Actor,
  { timeZone, revision }: SetTimeZoneInput,
) {
  requireRight(actor, 'finance')
  const { tenantId } = actor

  await untilUncontended(async () => {
    const { calendar } = await readTerms(deps, tenantId)
    if (revision !== undefined && revision !== calendar.revision) {
      throw new RetinueError(
        'stale_revision',
        'Someone else changed the time zone. Reload it first.',
      )
    }
    const moved = { ...calendar, ...movedTo(calendar, timeZone, deps.clock.now()) }
    const saved = await transact(
      calendarTerm.replace(deps.table, tenantId, moved),
      announce(deps, tenantId, actor, {
        type: 'time_zone.changed',
        subject: { kind: 'budget', id: 'time_zone', name: 'Time zone' },
        details: { timeZone },
      }),
    )
    return saved || undefined
  })
  return getTimeZone(deps, actor)
}
