import { announce, type Change, type MainTable, type Write } from '../../aws/index.ts'
import type { TenantActor, TenantId } from '../../kernel/index.ts'
import type { LibraryDeps } from './deps.ts'
import { type HeadRecord, putHead } from './head-store.ts'
import type { SkillHead } from './schema.ts'
import { dropEntry, type Entry, putEntry, shelvesOf } from './shelf-store.ts'

/** Stores the head as the next revision, and moves it between shelves to match. */
export function headWrites(
  table: MainTable,
  tenantId: TenantId,
  before: HeadRecord | undefined,
  after: Entry & { deleted?: boolean },
): Write[] {
  const { head, deleted = false } = after
  const shelves = deleted ? [] : shelvesOf(head)
  const left = before ? shelvesOf(before.head).filter((shelf) => !shelves.includes(shelf)) : []
  return [
    putHead(table, tenantId, { head, deleted, revision: (before?.revision ?? 0) + 1 }),
    ...shelves.map((shelf) => putEntry(table, tenantId, shelf, after)),
    ...left.map((shelf) => dropEntry(table, tenantId, shelf, head)),
  ]
}

/** The event of a personal skill has a private subject, which keeps it out of the audit log. */
export function announceSkill(
  deps: LibraryDeps,
  actor: TenantActor,
  { id, name, scope, latestVersion }: SkillHead,
  { type, details }: Omit<Change, 'subject'>,
): Write {
  if (scope === 'user') {
    return announce(deps, actor.tenantId, actor, { type, subject: { kind: 'personal_skill', id } })
  }
  return announce(deps, actor.tenantId, actor, {
    type,
    subject: { kind: 'skill', id, name },
    details: { skill: name, skillId: id, version: latestVersion, ...details },
  })
}
