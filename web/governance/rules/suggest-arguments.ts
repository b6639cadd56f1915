import type { Tool } from '../../../lib/tools/schema.ts'
import { describeShape, shapeOf } from '../try/shape-of.ts'

export type Suggestion = { path: string; kind: string; isInList: boolean }

/** A schema may refer to itself, so the search is bounded. Going by levels keeps the outer names. */
const mostVisited = 500
const mostDepth = 6

function suggestionsOf({ inputSchema: root }: Tool): Suggestion[] {
  const found: Suggestion[] = []
  const queue = [{ schema: root as unknown, steps: [] as string[], isInList: false }]
  for (const [visited, place] of queue.entries()) {
    if (visited === mostVisited) break
    if (place.steps.length > mostDepth) continue
    const shape = shapeOf(place.schema, root)
    if (shape.kind === 'list') {
      queue.push({ ...place, schema: shape.item, isInList: true })
    } else if (shape.kind === 'object') {
      for (const { name, schema } of shape.properties) {
        queue.push({ ...place, schema, steps: [...place.steps, name] })
      }
    } else {
      const variants = shape.kind === 'union' ? shape.variants : []
      const isAny = describeShape(shape) === 'Any'
      if (!isAny) queue.push(...variants.map(({ schema }) => ({ ...place, schema })))
      if (variants.length > 0 && !isAny) continue
      found.push({
        path: place.steps.join('.'),
        kind: describeShape(shape),
        isInList: place.isInList,
      })
    }
  }
  return found.filter(({ path }) => path)
}

/** The arguments that a condition could name, in any of the tools. */
export const suggestArguments = (tools: Tool[]): Suggestion[] => [
  ...new Map(tools.flatMap(suggestionsOf).map((one) => [one.path, one])).values(),
]
