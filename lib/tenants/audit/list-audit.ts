import type { DomainEvent } from '../../aws/index.ts'
import { type Actor, type Page, requireRight, toTimestamp } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { nameOf } from '../directory/references.ts'
import { isIdOf } from '../directory/store.ts'
import type { AuditEntry, AuditQuery } from '../schema.ts'
import { pageOfEntries } from './store.ts'

/** By convention, a detail whose name ends in `Id` or `Ids` refers to something. */
const idsInDetails = (event: DomainEvent) =>
  Object.entries(event.details)
    .flatMap(([name, value]) => (/Ids?$/.test(name) ? value : []))
    .filter((value) => typeof value === 'string')

function nameOfActor({ kind, id }: DomainEvent['actor'], names: Map<string, string>) {
  if (id) return names.get(id) ?? id
  return kind === 'system' ? 'Retinue' : 'The operator'
}

function viewEntry(event: DomainEvent, names: Map<string, string>): AuditEntry {
  const { actor, subject } = event
  const named = idsInDetails(event).flatMap((id) => (names.has(id) ? [[id, names.get(id)]] : []))
  return {
    id: event.eventId,
    type: event.type,
    at: toTimestamp(event.at),
    actor: { ...actor, name: nameOfActor(actor, names) },
    subject: { ...subject, name: subject.name ?? names.get(subject.id) ?? null },
    details: event.details,
    names: Object.fromEntries(named),
  }
}

/** Newest first. The log holds people by id, and their names are looked up as it is read. */
export async function listAudit(
  deps: StoreDeps,
  actor: Actor,
  query: AuditQuery,
): Promise<Page<AuditEntry>> {
  requireRight(actor, 'manage')

  const { items, next } = await pageOfEntries(deps.table, actor.tenantId, query)
  const references = items
    .flatMap((event) => [event.actor.id ?? '', event.subject.id, ...idsInDetails(event)])
    .map((id) => ({ kind: isIdOf('team', id) ? ('team' as const) : ('principal' as const), id }))
  const names = await nameOf(deps, actor.tenantId, references)
  return { items: items.map((event) => viewEntry(event, names)), next }
}
