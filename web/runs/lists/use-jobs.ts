import { useState } from 'react'
import type { JobQuery } from '../../../lib/runs/views/schema.ts'
import { usePaged } from '../../api/index.ts'

export const listOptions = { refetchInterval: 5000, keepPrevious: true }

export const useJobs = (query: JobQuery) =>
  usePaged('GET /api/runs', { query, options: listOptions })

export type Jobs = ReturnType<typeof useJobs>

/** Counted from when the screen opened, as a moving start would be a new query each time. */
export function useHoursAgo(hours: number | undefined): string | undefined {
  const [openedMs] = useState(Date.now)
  return hours ? new Date(openedMs - hours * 3_600_000).toISOString() : undefined
}
