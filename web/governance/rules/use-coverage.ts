import { ToolPattern } from '../../../lib/tools/compliance/rules/schema.ts'
import { useApi } from '../../api/index.ts'
import { useSettled } from '../../ui/index.ts'

const joined = (patterns: string[]) =>
  patterns.flatMap((pattern) => ToolPattern.safeParse(pattern).data ?? []).join(',')

/** The tools that the patterns match, as they are typed. Undefined until there is a pattern. */
export function useCoverage(patterns: string[], exceptions: string[] = []) {
  const tools = useSettled(joined(patterns))
  const exceptTools = useSettled(joined(exceptions))
  const coverage = useApi('GET /api/compliance/coverage', {
    query: { tools, exceptTools },
    options: { enabled: tools !== '', keepPrevious: true },
  })
  return tools ? coverage.data : undefined
}
