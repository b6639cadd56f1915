import type { SkillUse } from '../../../lib/threads/schema.ts'

/** A skill to run, with as much of its input as is known. */
export type SkillRequest = SkillUse & {
  /** An earlier use of it is being edited. */
  replaceTurn?: number
  onRun?(): void
}
