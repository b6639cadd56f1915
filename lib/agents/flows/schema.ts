import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Id, Name } from '../../kernel/schema.ts'
import { Parameter } from '../../skills/schema.ts'
import { Review, Scalar, WaitMinutes } from '../delegation/schema.ts'

const NodeId = Parameter.shape.name

/** `task`, `input.<name>`, `<node>` or `<node>.<field>`, to any depth. */
const Reference = z.string().max(200)

/** Where a value comes from: the first of `from` that has one, or else `value`. */
export const Source = z.object({
  from: z.union([Reference, z.array(Reference).max(limits.nodesPerFlow)]).optional(),
  value: Scalar.optional(),
})
export type Source = z.infer<typeof Source>

/** Text whose `{{placeholders}}` are the node's named inputs. */
const Template = z.string().max(limits.templateChars).regex(/\S/, 'Write something here.')

export const SignalName = z
  .string()
  .regex(/^[\w-]{1,64}$/, 'Use up to 64 letters, digits, hyphens and underscores.')

const node = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({
    id: NodeId,
    type: z.literal(type),
    name: Name.optional(),
    inputs: z.record(Parameter.shape.name, Source).default({}),
    /** Whether the node needs all of its incoming edges to be taken, or any one. */
    join: z.enum(['all', 'any']).default('all'),
    ...shape,
  })

const AgentIds = z.array(Id).min(1).max(limits.agentsPerNode)

export const FlowNode = z.discriminatedUnion('type', [
  node('agent', { agentId: Id, task: Template.optional() }),
  node('skill', { agentId: Id, skill: z.string().max(100) }),
  node('condition', {
    test: z.enum(['is_true', 'is_empty', 'equals', 'contains', 'greater_than', 'less_than']),
  }),
  node('approval', {
    ...Review.shape,
    asks: z.enum(['approval', 'answer']).default('approval'),
    work: Template,
    /** The agent that reworks what is sent back. */
    reviserId: Id.optional(),
    maxRevisions: z.int().min(0).max(limits.roundsPerNode).default(3),
  }),
  node('wait', { minutes: WaitMinutes.optional(), signal: SignalName.optional() }),
  node('conversation', {
    agentId: Id,
    opening: Template,
    turns: z.int().min(1).max(limits.roundsPerNode),
  }),
  node('orchestrator', {
    task: Template,
    agentIds: AgentIds,
    maxDelegations: z.int().min(1).max(limits.delegationsPerOrchestrator).default(10),
  }),
  node('panel', {
    question: Template,
    agentIds: AgentIds,
    moderatorId: Id,
    rounds: z.int().min(1).max(limits.roundsPerNode).default(1),
  }),
])
export type FlowNode = z.infer<typeof FlowNode>

export const FlowEdge = z.object({
  from: NodeId,
  to: NodeId,
  /** Left out, the edge is taken when its node succeeds: is true, approved or signalled. */
  on: z.enum(['true', 'false', 'approved', 'rejected', 'timed_out', 'failed']).optional(),
})
export type FlowEdge = z.infer<typeof FlowEdge>

export const Flow = z.object({
  nodes: z.array(FlowNode).min(1).max(limits.nodesPerFlow),
  edges: z.array(FlowEdge).max(limits.edgesPerFlow).default([]),
  /** Left out, it is the output of the last node that ran. */
  output: Source.optional(),
})
export type Flow = z.infer<typeof Flow>
