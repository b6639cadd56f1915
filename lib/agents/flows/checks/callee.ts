import type { OperationSummary, Parameter } from '../../../skills/index.ts'
import type { Flow } from '../schema.ts'

/** What a flow's checks need to know of an agent or flow that it names. */
type Callee = {
  name: string
  inputs: Parameter[]
  skills: OperationSummary[]
  flow: Flow | null
}

/** An agent that is missing here is reported by whoever looked it up. */
export type Callees = Map<string, Callee>
