import type { RunEvent } from '../../../lib/runs/schema.ts'
import type { ToolCallView } from '../../../lib/threads/schema.ts'

/** A call that this tab saw end has its whole result. */
export type ShownCall = ToolCallView & { result?: string }

/** What an event says of calls that have begun. A delegate's or a skill's is not among them. */
export function updateCalls(calls: ShownCall[], event: RunEvent): ShownCall[] {
  const change = (id: string | undefined, changes: Partial<ShownCall>) =>
    calls.map((call) => (call.id === id ? { ...call, ...changes } : call))

  switch (event.type) {
    case 'TOOL_CALL_ARGS':
      // A run sends them in one piece.
      return change(event.toolCallId, { arguments: JSON.parse(event.delta) })
    case 'TOOL_CALL_RESULT':
      return change(event.toolCallId, { state: 'done', ...event.metadata, result: event.content })
    case 'SUBAGENT_STARTED':
      return change(event.parentToolCallId, { state: 'waiting', requestId: event.subagentRunId })
    case 'SUBAGENT_FINISHED': {
      const answered = calls.find(({ requestId }) => requestId === event.subagentRunId)
      return change(answered?.id, { state: 'running' })
    }
    default:
      return calls
  }
}
