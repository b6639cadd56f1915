import type { DeployedAgent } from '../agents/index.ts'
import { limits, RetinueError } from '../kernel/index.ts'
import type { Models } from '../models/index.ts'
import { fillPrompt, type SkillInput } from '../skills/index.ts'
import { contextExceeded, measureFit } from './loop/context.ts'
import { userSays } from './loop/prompt.ts'
import { toolsOf } from './loop/tools.ts'
import { type Snapshot, snapshotOfAgent, snapshotOfSkill } from './records/snapshot.ts'

// Both refuse what could never be answered, before anything is stored or spent.

function requireFit(models: Models, snapshot: Snapshot, text: string) {
  const prompt = { system: snapshot.system, tools: toolsOf(snapshot), messages: [userSays(text)] }
  const fit = measureFit(models, snapshot.modelId, prompt)
  if (!fit.fits) throw contextExceeded(fit)
  return { snapshot, text }
}

export function checkMessage(models: Models, agent: DeployedAgent, text: string) {
  if (Buffer.byteLength(text) > limits.messageBytes) {
    const megabytes = limits.messageBytes / 2 ** 20
    throw new RetinueError('too_large', `A message may be ${megabytes} MB at most. Send less.`)
  }
  return requireFit(models, snapshotOfAgent(models, agent), text)
}

export function checkSkillCall(
  models: Models,
  agent: DeployedAgent,
  { name, input }: { name: string; input: SkillInput },
) {
  const skill = agent.definition.skills.find((candidate) => candidate.name === name)
  if (!skill) {
    const detail = `The deployed version of ${agent.definition.name} has no skill ${name}.`
    throw new RetinueError('not_found', detail)
  }
  if (skill.invocableBy === 'agent') {
    throw new RetinueError('forbidden', `Only agents may run ${name}. Ask the agent in a chat.`)
  }
  const snapshot = snapshotOfSkill(snapshotOfAgent(models, agent), skill)
  return requireFit(models, snapshot, fillPrompt(skill, input))
}
