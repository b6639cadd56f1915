import { requireAgentForTrial } from '../../agents/index.ts'
import { type Actor, requireRight } from '../../kernel/index.ts'
import { modelsUnder } from '../../models/index.ts'
import { readTerms } from '../../money/index.ts'
import { type InlineHost, type RunDeps, runTrial, unsavedSkillId } from '../../runs/index.ts'
import { checkOperation, requireSkill, type Skill } from '../../skills/index.ts'
import { requireOffered } from './require-offered.ts'
import type { TrySkillInput } from './schema.ts'

async function skillOf(deps: RunDeps, actor: Actor, request: TrySkillInput): Promise<Skill> {
  const { skill, skillId = '', version } = request
  if (!skill) return (await requireSkill(deps, actor, skillId, version)).skill
  checkOperation(skill)
  return { ...skill, kind: 'operation', id: unsavedSkillId, version: 1 }
}

/** Runs an unsaved operation, or any version that the actor may read, outside production. */
export async function trySkill(
  deps: RunDeps,
  actor: Actor,
  request: TrySkillInput & { idempotencyKey?: string },
  host: InlineHost,
) {
  requireRight(actor, 'use')
  const model = request.model ?? request.skill?.model ?? undefined
  const skill = await skillOf(deps, actor, request)
  const agent = await requireAgentForTrial(deps, actor, request.agentId, skill)
  if (model) {
    requireOffered(modelsUnder(deps.models, await readTerms(deps, actor.tenantId)), 'model', model)
  }
  return runTrial(deps, actor, { agent, skill, model, input: request.input, request }, host)
}
