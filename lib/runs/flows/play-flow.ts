import type { Flow } from '../../agents/index.ts'
import type { ErrorCode } from '../../kernel/index.ts'
import type { SkillInput } from '../../skills/index.ts'
import type { Errand } from '../errand.ts'
import type { Outcome } from '../records/step.ts'
import type { NodeProgress } from './schema.ts'

export type FlowStart = {
  flow: Flow
  /** Each agent that the flow names. */
  agents: { agentId: string; slug: string; name: string; description: string }[]
  task: string
  /** Checked, with defaults filled in and documents as text. */
  input: SkillInput
}

/** The same errand has the same key in every replay. Keys start with `<node id>/`. */
export type KeyedErrand = { key: string; label: string; errand: Errand }

export type FlowState = {
  nodes: NodeProgress[]
  /** Every errand that is needed now and has no outcome, whether it has begun or not. */
  errands: KeyedErrand[]
  /** Set once every node has ended or been skipped. */
  result?: { output: unknown }
  /** Set once a node has failed with no edge for it. A retry does the errands of `keys` again. */
  failure?: { code: ErrorCode; detail: string; keys: string[] }
}

/** Where a flow stands follows from the outcomes of its errands alone. */
export function playFlow(_start: FlowStart, _outcomes: Map<string, Outcome>): FlowState {
  throw new Error('Flows cannot be played yet.')
}
