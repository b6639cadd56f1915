import type { Flow } from './schema.ts'

/** An agent always reads its task. A flow does only if it maps the task onto something. */
export function takesTask({ flow }: { flow: Flow | null }): boolean {
  if (!flow) return true
  const sources = [...flow.nodes.flatMap(({ inputs }) => Object.values(inputs)), flow.output]
  return sources.some((source) => [source?.from].flat().includes('task'))
}
