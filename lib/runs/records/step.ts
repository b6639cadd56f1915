import * as z from 'zod'
import { ErrorCode } from '../../kernel/index.ts'
import { Block, Measure, ToolResult } from '../../models/index.ts'
import { parseUsd, sum, Usd } from '../../money/index.ts'
import { Activity, Failure } from '../../threads/index.ts'

const Outcome = z.discriminatedUnion('status', [
  z.object({ status: z.literal('succeeded'), output: z.unknown(), truncated: z.boolean() }),
  z.object({
    status: z.enum(['failed', 'cancelled']),
    error: Failure.extend({ code: ErrorCode }),
    /** Text that was streamed before the end, which the person has seen and keeps. */
    partialText: z.string().optional(),
  }),
])
export type Outcome = z.infer<typeof Outcome>

const StepBody = z.discriminatedUnion('type', [
  z.object({ type: z.literal('input'), text: z.string() }),
  z.object({
    type: z.literal('reply'),
    content: z.array(Block),
    stopReason: z.string(),
    measure: Measure.optional(),
  }),
  /** Older turns of the thread were condensed. */
  z.object({ type: z.literal('summary') }),
  /** A skill's output had the wrong shape, and the model is told so. */
  z.object({ type: z.literal('repair'), text: z.string() }),
  /** A tool call has begun: its child run is written with this step. */
  z.object({ type: z.literal('begun'), callId: z.string(), child: Activity }),
  z.object({ type: z.literal('postponed'), code: ErrorCode }),
  z.object({ type: z.literal('launch'), runIds: z.array(z.string()) }),
  z.object({ type: z.literal('result'), result: ToolResult }),
  z.object({ type: z.literal('outcome'), outcome: Outcome }),
])
export type StepBody = z.infer<typeof StepBody>

export const Step = StepBody.and(z.object({ at: z.number(), costUsd: Usd }))
export type Step = z.infer<typeof Step>

export const stepsOf = <Type extends Step['type']>(steps: Step[], type: Type) =>
  steps.filter((step): step is Extract<Step, { type: Type }> => step.type === type)

export const outcomeOf = (steps: Step[]) => stepsOf(steps, 'outcome')[0]?.outcome

export const childrenOf = (steps: Step[]) => stepsOf(steps, 'begun').map(({ child }) => child)

/** The children whose tool calls have no result yet. */
export function awaitedChildren(steps: Step[]) {
  const answered = new Set(stepsOf(steps, 'result').map(({ result }) => result.callId))
  return stepsOf(steps, 'begun')
    .filter(({ callId }) => !answered.has(callId))
    .map(({ child }) => child)
}

export const costOf = (steps: Step[]) => sum(steps.map(({ costUsd }) => parseUsd(costUsd)))

/** An outcome in words, for a model or a person. */
export function describeOutcome(outcome: Outcome): string {
  if (outcome.status !== 'succeeded') return `${outcome.error.code}: ${outcome.error.detail}`
  return typeof outcome.output === 'string' ? outcome.output : JSON.stringify(outcome.output)
}
