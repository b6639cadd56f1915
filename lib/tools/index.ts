export type { RunnableTool, ToolArguments, ToolContext } from './context.ts'
export type { ToolDeps } from './deps.ts'
export {
  AreaFile,
  BuiltInName,
  SandboxMode,
  Source,
  Tool,
  ToolOutput,
} from './schema.ts'
