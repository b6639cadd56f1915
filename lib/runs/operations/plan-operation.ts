import { modelsUnder } from '../../models/index.ts'
import { fillPrompt, type Operation, type SkillInput } from '../../skills/index.ts'
import { requireFit } from '../check-input.ts'
import type { RunDeps } from '../deps.ts'
import type { Clearance } from '../loop/workspace.ts'
import type { RunPlan } from '../prepare-run.ts'
import { requireModel, type Snapshot, snapshotOfSkill } from '../records/snapshot.ts'

export type OperationCall = {
  skill: Operation
  input: SkillInput
  /** The agent whose skill it is. The skill runs on its model unless it names its own. */
  holder: Pick<Snapshot, 'agent' | 'modelId'>
  /** Takes the place of both, to try the skill on another model. */
  modelId?: string
}

/** The run of an operation, on every path. Whatever it refuses, nothing has been spent. */
export async function planOperation(
  deps: RunDeps,
  { terms }: Clearance,
  { skill, input, holder, modelId }: OperationCall,
): Promise<Pick<RunPlan, 'snapshot' | 'input'>> {
  const models = modelsUnder(deps.models, terms)
  const model = requireModel(models, modelId ?? skill.model ?? holder.modelId)
  const snapshot = snapshotOfSkill({ ...holder, modelId: model.id }, skill)
  return requireFit(models, snapshot, { text: fillPrompt(skill, input) })
}
