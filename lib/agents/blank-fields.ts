import { limits } from '../kernel/index.ts'
import type { AgentFields } from './schema.ts'

/** What an agent has until a builder says otherwise. */
export const blankFields: Omit<AgentFields, 'name'> = {
  description: '',
  instructions: '',
  model: null,
  tools: [],
  delegates: [],
  starters: [],
  inputs: [],
  maxSteps: limits.defaultStepsPerRun,
  asks: null,
  comms: { callers: null, callees: null },
  tabs: [],
  offersSpecialists: false,
  flow: null,
}
