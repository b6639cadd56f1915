import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Id } from '../../kernel/schema.ts'

const switches = {
  disabledSkills: z
    .array(z.string().max(64))
    .max(2 * limits.skillsPerAgent)
    .optional()
    .describe('The names of the skills, of any kind, that these people do not get.'),
}

/** Who may use a deployed agent, beside its owner, and without which of its skills. */
export const Assignment = z.discriminatedUnion('scope', [
  z.object({ scope: z.literal('tenant'), ...switches }),
  /** Whoever deployed it. The server fills in the id. */
  z.object({ scope: z.literal('self'), userId: Id.optional(), ...switches }),
  z.object({ scope: z.literal('team'), teamId: Id, ...switches }),
  z.object({
    scope: z.literal('users'),
    userIds: z.array(Id).min(1, 'Choose at least one person.').max(limits.namedUsersPerAgent),
    ...switches,
  }),
])
export type Assignment = z.infer<typeof Assignment>

/** `current` leaves a deployed agent's assignments as they are. */
export const DeployScope = z.discriminatedUnion('scope', [
  ...Assignment.options,
  z.object({ scope: z.literal('current') }),
])
export type DeployScope = z.infer<typeof DeployScope>

export const SetAssignmentsInput = z.object({
  assignments: z
    .array(Assignment)
    .min(1, 'Keep at least one assignment. To take the agent out of use, withdraw it.')
    .max(limits.assignmentsPerAgent),
  revision: z.int().nonnegative().optional(),
})
export type SetAssignmentsInput = z.infer<typeof SetAssignmentsInput>

/** Each name once, and the field left out where nothing is switched off. */
export function withDisabled(assignment: Assignment, names: string[]): Assignment {
  const disabledSkills = [...new Set(names)].sort()
  return { ...assignment, disabledSkills: disabledSkills.length > 0 ? disabledSkills : undefined }
}

export const disabledIn = (...assignments: Assignment[]) =>
  assignments.flatMap(({ disabledSkills = [] }) => disabledSkills)
