import type { Flow } from '../../../lib/agents/flows/schema.ts'

export const FlowOutline = (_: { flow: Flow }) => null
