import type { TenantId } from '../../kernel/index.ts'
import type { RunnableTool } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import { Tool } from '../schema.ts'
import { calculateTool } from './calculate-tool.ts'
import { currentDateTool } from './current-date-tool.ts'
import { listFilesTool, readFileTool, writeFileTool } from './file-tools.ts'

const builtIns: RunnableTool[] = [
  calculateTool,
  currentDateTool,
  listFilesTool,
  readFileTool,
  writeFileTool,
]

/** Every built-in tool, whether or not a tenant can use it yet. */
export const describeBuiltIns = (): Tool[] => builtIns.map((tool) => Tool.parse(tool))

/** Those that are named and can be used. Other names are passed over. Only search costs a request. */
export async function builtInTools(
  _deps: Pick<ToolDeps, 'table'>,
  _tenantId: TenantId,
  names: readonly string[],
): Promise<RunnableTool[]> {
  return builtIns.filter(({ name }) => names.includes(name))
}
