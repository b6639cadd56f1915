import * as z from 'zod'
import { exactly, Id, Timestamp } from '../../kernel/schema.ts'
import { Usd } from '../../money/schema.ts'
import { RunStatus, WaitingFor } from '../../runs/schema.ts'
import { Excerpt } from '../../runs/views/schema.ts'
import { Verdict } from '../../skills/cases/schema.ts'
import { Failure } from '../../threads/schema.ts'

export const pairOf = <Item extends z.ZodType>(item: Item) => z.tuple([item, item])

export const Side = z.object({ version: z.int().positive(), model: z.string().min(1).max(200) })
export type Side = z.infer<typeof Side>

export const StartComparisonInput = exactly({
  sides: pairOf(Side.partial({ model: true })).describe(
    "Without a model, a side takes its version's own, or else the agent's.",
  ),
  agentId: Id.optional().describe('The agent that they are tried on. By default the Chat Agent.'),
  maxCostUsd: Usd.default('1').describe('The most that the whole comparison may cost.'),
})
export type StartComparisonInput = z.infer<typeof StartComparisonInput>

export const ComparisonSummary = z.object({
  id: z.string(),
  sides: pairOf(Side),
  caseCount: z.int(),
  createdAt: Timestamp,
})
export type ComparisonSummary = z.infer<typeof ComparisonSummary>

/** One case on one side. */
export const CaseResult = z.object({
  status: z.enum(['pending', 'passed', 'failed', 'skipped']),
  output: Excerpt.nullable().describe('As Markdown.'),
  fault: z.string().nullable().describe('Why there is no output, or no whole one.'),
  verdicts: z.array(Verdict),
  ignored: z.array(z.string()).describe('Values of the case that this version does not take.'),
  costUsd: Usd,
})
export type CaseResult = z.infer<typeof CaseResult>

export const SideResult = Side.extend({
  passed: z.int(),
  failed: z.int(),
  costPerCallUsd: Usd.nullable().describe('The mean of the cases that ran, with their repairs.'),
})
export type SideResult = z.infer<typeof SideResult>

export const Comparison = ComparisonSummary.extend({
  sides: pairOf(SideResult),
  cases: z.array(z.object({ id: z.string(), name: z.string(), results: pairOf(CaseResult) })),
  status: RunStatus,
  heldUpBy: WaitingFor.nullable(),
  error: Failure.nullable(),
  costUsd: Usd,
  maxCostUsd: Usd.nullable(),
  runId: z
    .string()
    .nullable()
    .describe('Its job, to cancel or retry. Only for whoever started it.'),
  cheapestPassing: z
    .int()
    .nullable()
    .describe('Once it has succeeded: the position of the cheaper side that passed every case.'),
})
export type Comparison = z.infer<typeof Comparison>
