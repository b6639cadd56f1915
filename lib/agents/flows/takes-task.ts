import { type Flow, referencesOf } from './schema.ts'

/** An agent always reads its task. A flow does only if it maps the task onto something. */
export function takesTask({ flow }: { flow: Flow | null }): boolean {
  if (!flow) return true
  const sources = [...flow.nodes.flatMap(({ inputs }) => Object.values(inputs)), flow.output]
  return sources.flatMap(referencesOf).includes('task')
}
