import type { Workflows } from '../aws/index.ts'
import type { Models } from '../models/index.ts'
import type { ToolDeps } from '../tools/index.ts'

export type RunDeps = ToolDeps & { workflows: Workflows; models: Models }

/** The request in which an inline run works. */
export type InlineHost = {
  deadlineMs: number
  /** Keeps the host alive for work that goes on after the caller has left. */
  waitUntil(work: Promise<unknown>): void
}
