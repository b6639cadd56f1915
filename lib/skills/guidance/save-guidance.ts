import type { Actor } from '../../kernel/index.ts'
import { requireSkill, usualScopeFor } from '../library/access.ts'
import type { SavingDeps } from '../library/deps.ts'
import { saveSkill } from '../library/save-skill.ts'
import { guidanceContent, nameForGuidance } from './content.ts'
import type { CreateGuidanceInput, GuidanceVersionInput } from './schema.ts'

export function createGuidance(deps: SavingDeps, actor: Actor, input: CreateGuidanceInput) {
  const { scope = usualScopeFor(actor), description } = input
  const content = guidanceContent(input, { name: nameForGuidance(input.name), description })
  return saveSkill(deps, actor, { scope, content })
}

export async function addGuidanceVersion(
  deps: SavingDeps,
  actor: Actor,
  skillId: string,
  input: GuidanceVersionInput,
) {
  const { head } = await requireSkill(deps, actor, skillId)
  const { description = head.description, note, basedOn } = input
  const content = guidanceContent(input, { name: head.name, description })
  return saveSkill(deps, actor, { skillId, scope: usualScopeFor(actor), content, note, basedOn })
}
