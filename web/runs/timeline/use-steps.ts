import { useState } from 'react'
import type { StepView } from '../../../lib/runs/views/schema.ts'
import { api } from '../../api/index.ts'
import { atOnceMs, type Pulse, useFollowed } from '../page/use-followed.ts'

type Steps = { steps: StepView[]; cursor: string; hasMore: boolean }

const stepsAtATime = 5000

/** A run's steps. As they never change, each read asks only for those after the last. */
export function useSteps(id: string, pulse: Pulse) {
  const [mostSteps, setMostSteps] = useState(stepsAtATime)
  const isFull = ({ steps, hasMore }: Steps) => hasMore && steps.length >= mostSteps

  async function read(known: Steps | undefined, signal: AbortSignal): Promise<Steps> {
    if (known && isFull(known)) return known
    const { steps = [], cursor = '0' } = known ?? {}
    const query = { cursor }
    const { items, next } = await api('GET /api/runs/:id/steps', { params: { id }, query, signal })
    const last = items.at(-1)
    return {
      steps: last ? [...steps, ...items] : steps,
      cursor: next ?? (last ? String(last.index + 1) : cursor),
      hasMore: next !== null,
    }
  }

  const soonerMs = (known: Steps) => (known.hasMore && !isFull(known) ? atOnceMs : undefined)
  const query = useFollowed(['steps', id], pulse, read, soonerMs)
  const loadMore = () => setMostSteps(mostSteps + stepsAtATime)
  return { ...query, loadMore: query.data && isFull(query.data) ? loadMore : undefined }
}
