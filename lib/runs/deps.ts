import type { Blobs, Tables, Workflows } from '../aws/index.ts'
import type { Clock, Log } from '../kernel/index.ts'
import type { Models } from '../models/index.ts'

export type RunDeps = Tables & {
  blobs: Blobs
  workflows: Workflows
  models: Models
  clock: Clock
  log: Log
}

/** The request in which an inline run works. */
export type InlineHost = {
  deadlineMs: number
  /** Keeps the host alive for work that goes on after the caller has left. */
  waitUntil(work: Promise<unknown>): void
}
