import { useState } from 'react'
import { useAction } from '../../api/index.ts'
import type { Entries } from '../../chat/skills/skill-input.ts'

/** What was entered for a trial run, and what came of it. It outlives the form that shows it. */
export function useTrial() {
  const [entries, setEntries] = useState<Entries>(new Map())
  return { entries, setEntries, run: useAction('POST /api/skills/try') }
}

export type Trial = ReturnType<typeof useTrial>
