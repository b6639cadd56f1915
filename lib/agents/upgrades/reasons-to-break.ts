import type { FieldError } from '../../kernel/index.ts'
import type { Operation } from '../../skills/index.ts'
import type { Delegate } from '../delegation/schema.ts'
import { flowFaults } from '../flows/check-flow.ts'
import type { Callees } from '../flows/checks/callee.ts'
import { type Flow, nameOfNode, referencesOf, type Source } from '../flows/schema.ts'
import type { AgentDefinition } from '../schema.ts'
import { misfit } from '../wiring/edge-faults.ts'
import { breakingChanges, type Contract } from './breaking-changes.ts'
import type { BreakingChange } from './schema.ts'

/** One agent's move from one version of an operation to another. */
export type Swap = { agentId: string; before: Operation; after: Operation }

type Edge = Pick<Delegate, 'parameters'>
type Contracts = { before: Contract; after: Contract }

function reasonOnEdge(edge: Edge, { before, after }: Contracts, change: BreakingChange) {
  const { kind, subject, message } = change
  const isFixed =
    Object.hasOwn(edge.parameters, subject) &&
    before.parameters.some(({ name }) => name === subject)
  const parameter = after.parameters.find(({ name }) => name === subject)

  switch (kind) {
    case 'not_for_agents':
      return message
    case 'parameter_removed':
    case 'parameter_required':
    case 'parameter_retyped':
    case 'value_dropped':
      if (!isFixed) return `${message} Its model goes by the old parameters.`
      if (parameter && !misfit(parameter, edge.parameters[subject])) return undefined
      return `${message} It fixes that at “${String(edge.parameters[subject]).slice(0, 200)}”.`
    default:
      // A model reads a result as text, whatever its shape.
      return undefined
  }
}

/** A coordinator calls with the parameters that it was told of when it was deployed. */
export const reasonsToBreakEdge = (edge: Edge, contracts: Contracts): string[] =>
  breakingChanges(contracts.before, contracts.after).flatMap(
    (change) => reasonOnEdge(edge, contracts, change) ?? [],
  )

function* sourcesOf({ nodes, output }: Flow): Generator<[field: string, Source]> {
  for (const [index, { inputs }] of nodes.entries()) {
    for (const [name, source] of Object.entries(inputs)) {
      yield [`flow.nodes.${index}.inputs.${name}`, source]
    }
  }
  if (output) yield ['flow.output', output]
}

const readsField = (path: string[], subject: string) =>
  subject.split('.').every((part, depth) => path[depth] && [path[depth], '*'].includes(part))

/** The check of a flow lets it read a field that may be absent. With no fallback, that breaks it. */
function* unsafeReads(flow: Flow, { agentId, before, after }: Swap): Generator<FieldError> {
  const lost = breakingChanges(before, after).filter(
    ({ kind }) => kind === 'field_removed' || kind === 'field_optional',
  )
  const nodeIds = flow.nodes
    .filter(
      (node) => node.type === 'skill' && node.agentId === agentId && node.skill === before.name,
    )
    .map(({ id }) => id)

  for (const [field, source] of sourcesOf(flow)) {
    const [reference = '', ...fallbacks] = referencesOf(source)
    const [root = '', ...path] = reference.split('.')
    if (fallbacks.length > 0 || source.value !== undefined || !nodeIds.includes(root)) continue
    const change = lost.find(({ subject }) => readsField(path, subject))
    if (change)
      yield { field: `${field}.from`, message: `It reads ${reference}. ${change.message}` }
  }
}

type FlowDefinition = Pick<AgentDefinition, 'inputs'> & { flow: Flow }

/** The faults that the flow's own check finds with the changed callees, and not with today's. */
export function reasonsToBreakFlow(
  { flow, inputs }: FlowDefinition,
  callees: { before: Callees; after: Callees },
  swap?: Swap,
) {
  const named = new Set(flowFaults(flow, inputs, callees.before).map(({ field }) => field))
  const faults = [
    ...(swap ? unsafeReads(flow, swap) : []),
    ...flowFaults(flow, inputs, callees.after),
  ]
  return faults.flatMap(({ field, message }) => {
    if (named.has(field)) return []
    named.add(field)
    const node = field.startsWith('flow.nodes.') && flow.nodes[Number(field.split('.')[2])]
    return `${node ? nameOfNode(node) : 'Its output'}: ${message}`
  })
}
