import type { RunSummary, TreeNode } from '../../../lib/runs/views/schema.ts'

/** A stretch of time. What is still going on has no end. */
export type Span = { startMs: number; endMs: number | undefined }

type Stretch = { startMs: number; endMs: number }

/** The whole run's time, which every bar is drawn against. Its `lulls` are drawn short. */
export type Axis = Stretch & { lulls: Stretch[] }

const shortestLullMs = 10 * 60_000
const mostLulls = 100
/** All the lulls together are drawn this long, beside the work. */
const lullsPerWork = 0.25

export const spanOf = ({ createdAt, finishedAt }: RunSummary): Span => ({
  startMs: Date.parse(createdAt),
  endMs: finishedAt ? Date.parse(finishedAt) : undefined,
})

export const lengthOf = ({ startMs, endMs }: Span, axis: Stretch) => (endMs ?? axis.endMs) - startMs

/** The long stretches in which a request or a wait is open and no run is at work. */
function lullsIn(nodes: TreeNode[], lastMs: number): Stretch[] {
  const parentIds = new Set(nodes.map(({ parentId }) => parentId))
  const changes = nodes
    .filter(({ id }) => !parentIds.has(id))
    .flatMap((leaf) => {
      const { startMs, endMs = lastMs } = spanOf(leaf)
      const of = leaf.kind === 'request' || leaf.kind === 'wait' ? 'idle' : 'busy'
      return [
        { atMs: startMs, of, by: 1 },
        { atMs: endMs, of, by: -1 },
      ] as const
    })
    .toSorted((a, b) => a.atMs - b.atMs)

  const open = { idle: 0, busy: 0 }
  const lulls: Stretch[] = []
  for (const [at, { atMs: startMs, of, by }] of changes.entries()) {
    open[of] += by
    const endMs = changes[at + 1]?.atMs ?? startMs
    const isLull = open.idle > 0 && open.busy === 0 && endMs - startMs >= shortestLullMs
    if (isLull) lulls.push({ startMs, endMs })
  }
  return lulls.slice(0, mostLulls)
}

/** It holds every run, as the browser's clock may be behind and a chat's task outlives its turn. */
export function axisOf(run: RunSummary, below: TreeNode[], nowMs: number): Axis {
  const latest = (last: number, { startMs, endMs }: Span) => Math.max(last, startMs, endMs ?? nowMs)
  const endMs = [run, ...below].map(spanOf).reduce(latest, 0)
  return { startMs: spanOf(run).startMs, endMs, lulls: lullsIn(below, endMs) }
}

/**
 * Where a moment lies on the axis, from 0 to 1. To scale, a day's wait for an approval would
 * leave every step of the work a sliver.
 */
export function positionOf(atMs: number, axis: Axis): number {
  const { lulls } = axis
  const idleMs = lulls.reduce((total, lull) => total + lengthOf(lull, axis), 0)
  const workMs = Math.max(lengthOf(axis, axis) - idleMs, 1)
  const drawnIdleMs = Math.min(idleMs, workMs * lullsPerWork)

  let drawnMs = atMs - axis.startMs
  for (const lull of lulls) {
    const passed = Math.min(Math.max((atMs - lull.startMs) / lengthOf(lull, axis), 0), 1)
    drawnMs -= passed * (lengthOf(lull, axis) - drawnIdleMs / lulls.length)
  }
  return drawnMs / (workMs + drawnIdleMs)
}
