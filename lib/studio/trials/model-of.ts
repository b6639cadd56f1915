import type { DeployedAgent } from '../../agents/index.ts'
import { findModel, type Models } from '../../models/index.ts'
import type { Skill } from '../../skills/index.ts'

/** The model that the agent would run this version on. It may no longer be offered. */
export function modelOf(models: Models, { definition }: DeployedAgent, skill: Skill) {
  const own = skill.kind === 'operation' ? skill.model : undefined
  return own ?? definition.model ?? findModel(models, null)?.id
}
