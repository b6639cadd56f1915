export { builtInTools, describeBuiltIns } from './built-in/built-in-tools.ts'
export { listPrograms } from './commands/list-programs.ts'
export { Program } from './commands/schema.ts'
export { decideCall } from './compliance/decide-call.ts'
export { logAnswer, logDecision } from './compliance/decisions/log-decision.ts'
export { Verdict } from './compliance/rules/schema.ts'
export type { RunnableTool, ToolArguments, ToolContext } from './context.ts'
export type { ToolDeps } from './deps.ts'
export { eraseArea, eraseAreasOf } from './files/erase-area.ts'
export { listArea, readAreaFile } from './files/read-area.ts'
export { type Network, systemNetwork } from './network/network.ts'
export { AllowHosts } from './network/schema.ts'
export { pageOf } from './page-of.ts'
export type { Sandbox } from './sandbox/port.ts'
export { type CodeJob, type CommandJob, SandboxJob, SandboxReply } from './sandbox/schema.ts'
export {
  AreaFile,
  BuiltInName,
  SandboxMode,
  Source,
  Tool,
  ToolOutput,
} from './schema.ts'
