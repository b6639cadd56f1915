import { announce, type Change, type Write } from '../../aws/index.ts'
import type { TenantActor } from '../../kernel/index.ts'
import type { ReadingDeps } from '../deps.ts'
import type { Document } from './document.ts'

/** Only of a library's documents: what people attach is not for the audit log. */
export function announceIfShared(
  deps: ReadingDeps,
  actor: TenantActor,
  { id, name, libraryId }: Document,
  change: Omit<Change, 'subject'>,
): Write[] {
  if (!libraryId) return []
  return [
    announce(deps, actor.tenantId, actor, { ...change, subject: { kind: 'document', id, name } }),
  ]
}
