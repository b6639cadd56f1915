import fc from 'fast-check'
import { expect, it } from 'vitest'
import { checkGraph } from '../../../lib/agents/delegation-graph.ts'
import { limits } from '../../../lib/kernel/index.ts'

const size = 9
const node = (edges: number[][], id: number) => ({
  id: String(id),
  name: `A${id}`,
  delegates: (edges[id] ?? []).map((to) => ({ agentId: String(to) })),
})

const hasBadChain = (edges: number[][], chain = [0]): boolean =>
  new Set(chain).size < chain.length ||
  chain.length - 1 > limits.defaultDelegationDepth ||
  edges[chain.at(-1)].some((to) => hasBadChain(edges, [...chain, to]))

const anyGraph = fc.array(fc.uniqueArray(fc.nat(size - 1), { maxLength: 3 }), {
  minLength: size,
  maxLength: size,
})
// Edges that only lead forward make no cycle, and so try the depth limit.
const forwardGraph = anyGraph.map((edges) =>
  edges.map((targets, from) => targets.map((to) => from + 1 + (to % 3)).filter((to) => to < size)),
)

it('refuses exactly the graphs in which trying every chain finds a cycle or too much depth', async () => {
  const verdicts = new Set()
  await fc.assert(
    fc.asyncProperty(fc.oneof(anyGraph, forwardGraph), async (edges) => {
      const checking = checkGraph(node(edges, 0), async (id) => node(edges, Number(id)))
      const code = await checking.catch((error) => error.code)
      verdicts.add(code)
      expect(code !== undefined).toBe(hasBadChain(edges))
    }),
    { seed: 7, numRuns: 1000 },
  )
  expect(verdicts).toEqual(new Set([undefined, 'delegation_cycle', 'depth_exceeded']))
})

it('reads each agent once in a graph of millions of chains', async () => {
  const width = 30
  const layer = (depth) => Array.from({ length: width }, (_, index) => 1 + depth * width + index)
  const edges = [layer(0), ...[1, 2, 3, 4].flatMap((depth) => Array(width).fill(layer(depth)))]
  let reads = 0

  await checkGraph(node(edges, 0), async (id) => {
    reads++
    return node(edges, Number(id))
  })

  expect(reads).toBe(5 * width)
})
