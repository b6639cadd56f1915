import type { TenantId } from '../../kernel/index.ts'
import type { RunnableTool } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import { runCodeTool, shellTool } from '../sandbox/code-tools.ts'
import { Tool } from '../schema.ts'
import { calculateTool } from './calculate-tool.ts'
import { currentDateTool } from './current-date-tool.ts'
import { listFilesTool, readFileTool, writeFileTool } from './file-tools.ts'
import { readWebPageTool } from './read-web-page-tool.ts'
import { searchSetting } from './search/store.ts'
import { sendMailTool } from './send-mail-tool.ts'
import { webSearchTool } from './web-search-tool.ts'

const builtIns: RunnableTool[] = [
  webSearchTool,
  readWebPageTool,
  calculateTool,
  currentDateTool,
  listFilesTool,
  readFileTool,
  writeFileTool,
  shellTool,
  runCodeTool,
  sendMailTool,
]

/** Every built-in tool, whether or not a tenant can use it yet. */
export const describeBuiltIns = (): Tool[] => builtIns.map((tool) => Tool.parse(tool))

/** Those that are named and can be used. Other names are passed over. Only search costs a request. */
export async function builtInTools(
  deps: Pick<ToolDeps, 'table'>,
  tenantId: TenantId,
  names: readonly string[],
): Promise<RunnableTool[]> {
  const named = builtIns.filter(({ name }) => names.includes(name))
  if (!named.includes(webSearchTool)) return named

  const { value: connection } = await searchSetting.read(deps.table, tenantId)
  const search = connection ? [{ ...webSearchTool, priceUsd: connection.priceUsd }] : []
  return [...search, ...named.filter((tool) => tool !== webSearchTool)]
}
