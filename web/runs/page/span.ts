import type { RunSummary } from '../../../lib/runs/views/schema.ts'

/** A stretch of time. What is still going on has no end. */
export type Span = { startMs: number; endMs: number | undefined }

/** The whole run's time, which every bar is drawn against. */
export type Axis = { startMs: number; endMs: number }

export const spanOf = ({ createdAt, finishedAt }: RunSummary): Span => ({
  startMs: Date.parse(createdAt),
  endMs: finishedAt ? Date.parse(finishedAt) : undefined,
})

/** It holds every run, as the browser's clock may be behind and a chat's task outlives its turn. */
export function axisOf(run: RunSummary, below: RunSummary[], nowMs: number): Axis {
  const latest = (last: number, { startMs, endMs }: Span) => Math.max(last, startMs, endMs ?? nowMs)
  return { startMs: spanOf(run).startMs, endMs: [run, ...below].map(spanOf).reduce(latest, 0) }
}

export const lengthOf = ({ startMs, endMs }: Span, axis: Axis) => (endMs ?? axis.endMs) - startMs
