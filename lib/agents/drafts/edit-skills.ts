import {
  type Actor,
  invalidInput,
  limits,
  newId,
  RetinueError,
  requireRight,
} from '../../kernel/index.ts'
import { checkOperation, putSkillVersion, SkillPin, skillToolName } from '../../skills/index.ts'
import type { AgentDeps } from '../deps.ts'
import type { AddSkillInput, Agent } from '../schema.ts'
import { revise } from './revise.ts'

function requireRoomFor(agent: Agent, name: string) {
  const twin = agent.skills.find((pin) => skillToolName(pin.name) === skillToolName(name))
  if (twin) {
    const message = `A model could not tell this from ${twin.name}. Choose another name.`
    throw invalidInput([{ field: 'name', message }])
  }
  if (agent.skills.length >= limits.skillsPerAgent) {
    throw new RetinueError(
      'too_large',
      `An agent may have ${limits.skillsPerAgent} skills at most.`,
    )
  }
}

/** Saving under a name that the draft already has makes that skill's next version. */
export async function addSkill(
  deps: AgentDeps,
  actor: Actor,
  agentId: string,
  { revision, ...operation }: AddSkillInput,
) {
  requireRight(actor, 'build')
  checkOperation(operation)
  const { name } = operation

  const agent = await revise(deps, actor, { agentId, revision }, async (draft) => {
    const index = draft.skills.findIndex((pin) => pin.name === name)
    const before = draft.skills[index]
    if (!before) requireRoomFor(draft, name)

    const id = before?.id ?? newId('skl', deps.clock.now())
    const pin = { id, name, version: (before?.version ?? 0) + 1 }
    const skill = { ...operation, ...pin, kind: 'operation' as const }
    return {
      changes: {
        skills: before ? draft.skills.with(index, pin) : [...draft.skills, pin],
        hasUndeployedChanges: true,
      },
      event: { type: 'skill.saved', details: { skill: name, version: pin.version } },
      writes: [await putSkillVersion(deps, actor.tenantId, skill)],
    }
  })
  const saved = SkillPin.parse(agent.skills.find((pin) => pin.name === name))
  return { ...saved, revision: agent.revision }
}

export async function removeSkill(
  deps: AgentDeps,
  actor: Actor,
  agentId: string,
  { name, revision }: { name: string; revision?: number },
) {
  requireRight(actor, 'build')

  return revise(deps, actor, { agentId, revision }, async (draft) => {
    const skills = draft.skills.filter((pin) => pin.name !== name)
    if (skills.length === draft.skills.length) {
      throw new RetinueError('not_found', `The draft of ${draft.name} has no skill ${name}.`)
    }
    return {
      changes: { skills, hasUndeployedChanges: true },
      event: { type: 'skill.removed', details: { skill: name } },
    }
  })
}
