import * as z from 'zod'
import { Timestamp } from '../../kernel/schema.ts'
import { Usd } from '../../money/schema.ts'
import { Failure } from '../../threads/schema.ts'
import { RunKind, RunStatus, truncated, WaitingFor } from '../schema.ts'

const RunSummary = z.object({
  id: z.string(),
  /** The agent's name, or the skill's. */
  name: z.string(),
  kind: RunKind,
  status: RunStatus,
  waitingFor: WaitingFor.nullable(),
  /** With that of all its descendants. */
  costUsd: Usd,
})

export const RunView = RunSummary.extend({
  output: z.unknown(),
  text: z.string().nullable().describe('The output as Markdown.'),
  truncated,
  error: Failure.nullable(),
  children: z.array(RunSummary),
  createdAt: Timestamp,
  finishedAt: Timestamp.nullable(),
})
export type RunView = z.infer<typeof RunView>
