import { type AssignedAgent, refuseIfSwitchedOff } from '../agents/index.ts'
import { RetinueError } from '../kernel/index.ts'
import type { Models } from '../models/index.ts'
import { fillPrompt, isOperation, type SkillInput } from '../skills/index.ts'
import { contextExceeded, measureFit } from './loop/agent/context.ts'
import { systemOf } from './loop/agent/packages/offered.ts'
import { userSays } from './loop/agent/prompt.ts'
import { toolSpecsOf } from './loop/agent/tools.ts'
import { type Snapshot, snapshotOfAgent, snapshotOfSkill } from './records/snapshot.ts'
import type { Input } from './records/step.ts'

/** Refuses what could never be answered, before anything is stored or spent. */
export function requireFit(models: Models, snapshot: Snapshot, input: Input) {
  const messages = [userSays(input.text)]
  const prompt = { system: systemOf(snapshot), tools: toolSpecsOf(snapshot), messages }
  const fit = measureFit(models, snapshot.modelId, prompt)
  if (!fit.fits && !snapshot.flow) throw contextExceeded(fit)
  return { snapshot, input }
}

export function planSkillCall(
  models: Models,
  agent: AssignedAgent,
  { name, input }: { name: string; input: SkillInput },
  caller: 'user' | 'agent',
) {
  refuseIfSwitchedOff(agent, name)
  const skill = agent.definition.skills
    .filter(isOperation)
    .find((candidate) => candidate.name === name)
  if (!skill) {
    const cause = `The deployed version of ${agent.definition.name} has no skill ${name}.`
    // A caller's skills were checked when it was deployed, so this one has been dropped since.
    const wayOut = 'A builder can put it back, or deploy its caller without it.'
    throw new RetinueError('not_found', caller === 'agent' ? `${cause} ${wayOut}` : cause)
  }
  if (skill.invocableBy === 'agent' && caller === 'user') {
    throw new RetinueError('forbidden', `Only agents may run ${name}. Ask the agent in a chat.`)
  }
  if (skill.invocableBy === 'user' && caller === 'agent') {
    throw new RetinueError('forbidden', `Only people may run ${name}.`)
  }
  const snapshot = snapshotOfSkill(snapshotOfAgent(models, agent), skill)
  return requireFit(models, snapshot, { text: fillPrompt(skill, input) })
}
