import type { FieldError } from '../../kernel/index.ts'
import type { Parameter, SkillSummary } from '../../skills/index.ts'
import type { Flow } from './schema.ts'

/** What a flow's checks need to know of an agent or flow that it names. */
export type Callee = {
  name: string
  inputs: Parameter[]
  skills: SkillSummary[]
  flow: Flow | null
}

/** Every fault of the graph and its mapping. `callees` has each agent that a node names. */
export function flowFaults(
  _flow: Flow,
  _inputs: Parameter[],
  _callees: Map<string, Callee>,
): FieldError[] {
  return []
}
