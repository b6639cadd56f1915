import { useEffect, useState } from 'react'
import type { SkillUse } from '../../../lib/threads/schema.ts'

/** A skill to run, with as much of its input as is known. */
export type SkillRequest = SkillUse & {
  /** An earlier use of it is being edited. */
  replaceTurn?: number
  onRun?(): void
}

/** The skill whose form is open. A link can bring one along, as `skillRequest` in its state. */
export function useSkillRequest() {
  const request = useState<SkillRequest | undefined>(history.state?.skillRequest)
  useEffect(() => {
    // Or a reload would open the form again.
    if (history.state?.skillRequest) history.replaceState(null, '')
  }, [])
  return request
}
