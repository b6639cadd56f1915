import { RetinueError, type TenantActor } from '../../kernel/index.ts'
import type { DeployedAgent } from '../schema.ts'
import { type Assignment, disabledIn } from './schema.ts'

const narrowness = { tenant: 0, team: 1, users: 2, self: 2 }

export function covers(assignment: Assignment, actor: TenantActor): boolean {
  switch (assignment.scope) {
    case 'tenant':
      return true
    case 'self':
      return assignment.userId === actor.id
    case 'team':
      return actor.teamIds.includes(assignment.teamId)
    case 'users':
      return assignment.userIds.includes(actor.id)
  }
}

/** A deployed agent as one actor has it. */
export type AssignedAgent = DeployedAgent & { switchedOff: string[] }

/**
 * The one place that decides which of an agent's skills someone has. The narrowest assignment that
 * covers them counts: one that names them, else a team's, else the tenant's. Among equals, off wins.
 */
export function asAssignedTo(actor: TenantActor, agent: DeployedAgent): AssignedAgent {
  const covering = agent.assignments.filter((assignment) => covers(assignment, actor))
  const narrowest = Math.max(...covering.map(({ scope }) => narrowness[scope]))
  const switchedOff = disabledIn(...covering.filter(({ scope }) => narrowness[scope] === narrowest))
  const skills = agent.definition.skills.filter(({ name }) => !switchedOff.includes(name))
  return { ...agent, definition: { ...agent.definition, skills }, switchedOff }
}

export function refuseIfSwitchedOff({ definition, switchedOff }: AssignedAgent, name: string) {
  if (!switchedOff.includes(name)) return
  const detail = `${name} is switched off for you on ${definition.name}. Whoever assigns the agent can switch it on.`
  throw new RetinueError('forbidden', detail)
}
