import type { FieldError, TenantId } from '../../kernel/index.ts'
import { findMissing } from '../../tenants/index.ts'
import type { StoreDeps } from '../deps.ts'
import { type Assignment, disabledIn } from './schema.ts'

export function audienceIdsOf(assignment: Assignment): string[] {
  if (assignment.scope === 'team') return [assignment.teamId]
  return assignment.scope === 'users' ? assignment.userIds : []
}

type Known = {
  skillNames: string[]
  /** Not looked up, so that a person who has left since blocks no other change. */
  assignedIds?: string[]
}

/** The teams, people and skills that an assignment names and that are not there. */
export async function assignmentFaults(
  deps: StoreDeps,
  tenantId: TenantId,
  assignment: Assignment,
  { skillNames, assignedIds = [] }: Known,
): Promise<FieldError[]> {
  const isTeam = assignment.scope === 'team'
  const references = audienceIdsOf(assignment)
    .filter((id) => !assignedIds.includes(id))
    .map((id) => ({ kind: isTeam ? ('team' as const) : ('principal' as const), id }))
  const ofAudience = (await findMissing(deps, tenantId, references)).map((id) =>
    isTeam
      ? { field: 'teamId', message: `There is no team ${id}.` }
      : { field: 'userIds', message: `There is no person ${id}.` },
  )
  const ofSkills = disabledIn(assignment)
    .filter((name) => !skillNames.includes(name))
    .map((name) => ({ field: 'disabledSkills', message: `The agent has no skill ${name}.` }))
  return [...ofAudience, ...ofSkills]
}
