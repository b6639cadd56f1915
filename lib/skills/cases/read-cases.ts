import {
  type Actor,
  hasRight,
  Id,
  type Page,
  RetinueError,
  requireRight,
  type TenantActor,
} from '../../kernel/index.ts'
import { mayEditSkill, requireHead } from '../library/access.ts'
import type { StoreDeps } from '../library/deps.ts'
import type { SkillHead } from '../library/schema.ts'
import { shippedCasesOf } from '../shipped/index.ts'
import { excerptOfInput } from './excerpt-of-input.ts'
import type { Case, CaseSummary } from './schema.ts'
import { findStoredCase, listStoredCases } from './store.ts'

/** Builders may keep cases of their own beside those that a shipped skill comes with. */
export const mayKeepCases = (actor: TenantActor, head: SkillHead) =>
  head.kind === 'operation' &&
  (head.scope === 'platform' ? hasRight(actor, 'build') : mayEditSkill(actor, head))

/** Everyone may read a shipped skill, but what builders have added to it is theirs. */
const seesStored = (actor: TenantActor, { scope }: SkillHead) =>
  scope !== 'platform' || hasRight(actor, 'build')

const shippedCases = (skillId: string): Case[] =>
  shippedCasesOf(skillId).map((example, index) => ({
    ...example,
    id: `case_shipped_${index + 1}`,
    excerpt: excerptOfInput(example.input),
    shipped: true,
    revision: 0,
  }))

async function summariesOf(deps: StoreDeps, actor: TenantActor, head: SkillHead) {
  const owner = { tenantId: actor.tenantId, skillId: head.id }
  const stored = seesStored(actor, head) ? await listStoredCases(deps, owner) : []
  return [...shippedCases(head.id), ...stored]
}

async function findCase(deps: StoreDeps, actor: TenantActor, head: SkillHead, id: string) {
  const shipped = shippedCases(head.id).find((example) => example.id === id)
  if (shipped || !seesStored(actor, head) || !Id.safeParse(id).success) return shipped
  return findStoredCase(deps, { tenantId: actor.tenantId, skillId: head.id }, id)
}

export async function requireCase(
  deps: StoreDeps,
  actor: TenantActor,
  head: SkillHead,
  id: string,
): Promise<Case> {
  const found = await findCase(deps, actor, head, id)
  if (found) return found
  throw new RetinueError('not_found', `${head.name} has no case ${id.slice(0, 100)}.`)
}

/** One at a time, as their inputs may be large. The caller has checked its right to the skill. */
export async function* eachCase(deps: StoreDeps, actor: TenantActor, head: SkillHead) {
  for (const { id } of await summariesOf(deps, actor, head)) {
    const found = await findCase(deps, actor, head, id)
    if (found) yield found
  }
}

/** They always fit one page. */
export async function listCases(
  deps: StoreDeps,
  actor: Actor,
  skillId: string,
): Promise<Page<CaseSummary>> {
  requireRight(actor, 'use')
  const { head } = await requireHead(deps, actor, skillId)
  return { items: await summariesOf(deps, actor, head), next: null }
}

export async function getCase(deps: StoreDeps, actor: Actor, skillId: string, caseId: string) {
  requireRight(actor, 'use')
  const { head } = await requireHead(deps, actor, skillId)
  return requireCase(deps, actor, head, caseId)
}
