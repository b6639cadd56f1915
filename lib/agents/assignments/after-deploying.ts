import { isDeepStrictEqual } from 'node:util'
import { type Assignment, disabledIn, withDisabled } from './schema.ts'

/**
 * The assignments once an agent is deployed to this scope, which alone may then use it.
 * No skill comes back on for anyone unless `disabledSkills` says so.
 */
export function afterDeploying(before: Assignment[], given: Assignment): Assignment[] {
  if (given.scope !== 'tenant') {
    return [withDisabled(given, given.disabledSkills ?? disabledIn(...before))]
  }

  // Everyone may use it, so narrower assignments let nobody else in, and can stay for their switches.
  const wasOff = disabledIn(...before.filter(({ scope }) => scope === 'tenant'))
  const everyone = withDisabled(given, given.disabledSkills ?? wasOff)
  const newlyOff = disabledIn(everyone).filter((name) => !wasOff.includes(name))
  const narrower = before
    .filter(({ scope }) => scope !== 'tenant')
    .map((assignment) => withDisabled(assignment, [...disabledIn(assignment), ...newlyOff]))
  const anyDiffers = narrower.some(
    ({ disabledSkills }) => !isDeepStrictEqual(disabledSkills, everyone.disabledSkills),
  )
  return anyDiffers ? [everyone, ...narrower] : [everyone]
}

/** Without the switches of skills that the agent no longer has. */
export const withinSkills = (assignments: Assignment[], names: string[]) =>
  assignments.map((assignment) =>
    withDisabled(
      assignment,
      disabledIn(assignment).filter((name) => names.includes(name)),
    ),
  )
