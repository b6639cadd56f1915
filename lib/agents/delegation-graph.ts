import { limits, RetinueError } from '../kernel/index.ts'

type GraphNode = { id: string; name: string; delegates: { agentId: string }[] }

/** Refuses a chain of delegations that repeats an agent or goes too deep. */
export function checkChain(chain: Omit<GraphNode, 'delegates'>[]): void {
  const names = chain.map(({ name }) => name).join(' → ')
  if (new Set(chain.map(({ id }) => id)).size < chain.length) {
    throw new RetinueError(
      'delegation_cycle',
      `${names} is a cycle. Remove one of its delegations.`,
    )
  }
  if (chain.length - 1 > limits.defaultDelegationDepth) {
    const detail = `${names} delegates more than ${limits.defaultDelegationDepth} levels deep. Shorten it.`
    throw new RetinueError('depth_exceeded', detail)
  }
}

/** Checks every chain from the root, reading each agent once however many chains pass through it. */
export async function checkGraph(
  root: GraphNode,
  load: (agentId: string) => Promise<GraphNode | undefined>,
): Promise<void> {
  const longestFrom = new Map<string, GraphNode[]>()

  async function walk(path: GraphNode[], node: GraphNode): Promise<GraphNode[]> {
    const here = [...path, node]
    checkChain(here)

    let longest: GraphNode[] = []
    for (const { agentId } of node.delegates) {
      let below = longestFrom.get(agentId)
      if (!below) {
        const next = here.find(({ id }) => id === agentId) ?? (await load(agentId))
        below = next ? await walk(here, next) : []
        longestFrom.set(agentId, below)
      }
      if (below.length > longest.length) longest = below
    }
    checkChain([...here, ...longest])
    return [node, ...longest]
  }

  await walk([], root)
}
