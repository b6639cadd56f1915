import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { exactly, Id, Name } from '../../kernel/schema.ts'
import { Parameter } from '../../skills/schema.ts'
import { Review, WaitMinutes } from '../../tenants/review/schema.ts'
import { Scalar } from '../delegation/schema.ts'

const NodeId = Parameter.shape.name

const Reference = z
  .string()
  .max(200)
  .describe('`task`, `input.<name>`, `error.<node>`, `<node>` or `<node>.<field>`, to any depth.')

/** Where a value comes from: the first of `from` that has one, or else `value`. */
export const Source = exactly({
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
  exactly({
    id: NodeId,
    type: z.literal(type),
    name: Name.optional(),
    inputs: z.record(Parameter.shape.name, Source).default({}),
    /** Once all the nodes before it have ended: whether it needs an edge from each, or from any. */
    join: z.enum(['all', 'any']).default('all'),
    ...shape,
  })

const AgentIds = z.array(Id).min(1).max(limits.agentsPerNode)

const Delegations = z.int().min(1).max(limits.delegationsPerOrchestrator)

export const FlowNode = z.discriminatedUnion('type', [
  node('agent', { agentId: Id, task: Template.optional() }),
  node('skill', { agentId: Id, skill: z.string().max(100) }),
  /** Tests the input `subject`, against the input `operand` if the test compares. */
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
    maxDelegations: Delegations.default(10),
    max_delegations: Delegations.optional().describe('Another spelling, saved as maxDelegations.'),
  }).overwrite(({ max_delegations, ...rest }) => ({
    ...rest,
    maxDelegations: max_delegations ?? rest.maxDelegations,
  })),
  node('panel', {
    question: Template,
    agentIds: AgentIds,
    moderatorId: Id,
    rounds: z.int().min(1).max(limits.roundsPerNode).default(1),
  }),
])
export type FlowNode = z.infer<typeof FlowNode>
export type NodeOf<Type extends FlowNode['type']> = Extract<FlowNode, { type: Type }>

/** The ways in which a node can end, beside plain success. */
const Exit = z.enum(['true', 'false', 'approved', 'rejected', 'timed_out', 'failed'])
export type Exit = z.infer<typeof Exit> | 'succeeded'

export const FlowEdge = exactly({
  from: NodeId,
  to: NodeId,
  /** Left out, the edge is taken when its node succeeds: is true, approved or signalled. */
  on: Exit.optional(),
})
export type FlowEdge = z.infer<typeof FlowEdge>

export const Flow = exactly({
  nodes: z.array(FlowNode).min(1).max(limits.nodesPerFlow),
  edges: z.array(FlowEdge).max(limits.edgesPerFlow).default([]),
  /** Left out, it is the output of the last node that gave one, conditions aside. */
  output: Source.optional(),
})
export type Flow = z.infer<typeof Flow>

// How a graph is read. The checks, the engine and the builder's page must agree on it.

export const referencesOf = (source: Source | undefined) => [source?.from ?? []].flat()

/** An edge with no `on`, and one for `true` or `approved`, all follow success. */
export const exitOf = ({ on }: FlowEdge): Exit =>
  on === undefined || on === 'true' || on === 'approved' ? 'succeeded' : on

export function nameOfNode({ id, name }: FlowNode): string {
  const words = id.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  return name ?? words.charAt(0).toUpperCase() + words.slice(1).replaceAll('_', ' ')
}

export type PlacedNode = { node: FlowNode; incoming: FlowEdge[]; outgoing: FlowEdge[] }

/** The nodes as they are listed, but each after those that lead to it, unless in a cycle. */
export function nodesInOrder({ nodes, edges }: Flow): PlacedNode[] {
  const unplaced = new Map<string, PlacedNode>(
    nodes.map((node) => [node.id, { node, incoming: [], outgoing: [] }]),
  )
  for (const edge of edges) {
    unplaced.get(edge.from)?.outgoing.push(edge)
    unplaced.get(edge.to)?.incoming.push(edge)
  }

  const order: PlacedNode[] = []
  function place(id: string) {
    const next = unplaced.get(id)
    if (!next) return
    unplaced.delete(id)
    for (const { from } of next.incoming) place(from)
    order.push(next)
  }
  for (const { id } of nodes) place(id)
  return order
}
