import {
  type Actor,
  hasRight,
  Id,
  RetinueError,
  requireRight,
  type TenantActor,
} from '../../kernel/index.ts'
import type { Skill } from '../schema.ts'
import { findVersion } from '../store.ts'
import type { StoreDeps } from './deps.ts'
import { findHeads, type HeadRecord } from './head-store.ts'
import type { SavedScope, SkillHead } from './schema.ts'

const isHidden = (actor: TenantActor, { scope, ownerId, offered }: SkillHead) =>
  scope === 'user' && ownerId !== actor.id && !(offered && hasRight(actor, 'manage'))

export function mayEditSkill(actor: TenantActor, { scope, ownerId }: SkillHead): boolean {
  if (scope === 'user') return ownerId === actor.id
  return scope === 'tenant' && hasRight(actor, 'build')
}

export function requireEditableSkill(actor: TenantActor, head: SkillHead): void {
  if (mayEditSkill(actor, head)) return
  const detail =
    head.scope === 'platform'
      ? `${head.name} ships with Retinue and is read-only. Copy it, and change the copy.`
      : `Only its owner can change ${head.name}. Promote it or copy it first.`
  throw new RetinueError('forbidden', detail)
}

export const usualScopeFor = (actor: Actor): SavedScope =>
  hasRight(actor, 'build') ? 'tenant' : 'user'

/** The one check of who may read a skill, its prompt included. */
export async function requireHead(deps: StoreDeps, actor: Actor, id: string): Promise<HeadRecord> {
  requireRight(actor, 'use')
  const [record] = Id.safeParse(id).success ? await findHeads(deps, actor.tenantId, [id]) : []
  if (!record || record.deleted || isHidden(actor, record.head)) {
    throw new RetinueError('not_found', `There is no skill ${id.slice(0, 100)}.`)
  }
  if (record.head.scope === 'tenant') requireRight(actor, 'build')
  return record
}

export const asPersonal = (skill: Skill): Skill => ({ ...skill, isPersonal: true })

export async function requireVersion(
  deps: StoreDeps,
  { tenantId }: TenantActor,
  head: SkillHead,
  version = head.latestVersion,
) {
  const skill = await findVersion(deps, tenantId, { id: head.id, version })
  if (skill) return skill
  const detail = `${head.name} has no version ${version}. Its latest is ${head.latestVersion}.`
  throw new RetinueError('not_found', detail)
}

/** A version that the actor may read, by default the latest. */
export async function requireSkill(deps: StoreDeps, actor: Actor, id: string, version?: number) {
  requireRight(actor, 'use')
  const { head } = await requireHead(deps, actor, id)
  const skill = await requireVersion(deps, actor, head, version)
  return { head, skill: head.scope === 'user' ? asPersonal(skill) : skill }
}

export function refuseIfStale(head: SkillHead, basedOn: number | undefined): void {
  if (basedOn === undefined || basedOn === head.latestVersion) return
  const detail = `${head.name} is now at version ${head.latestVersion}. Reload it, then try again.`
  throw new RetinueError('stale_revision', detail)
}
