import type { Write } from '../../../aws/index.ts'
import type { ErrorCode } from '../../../kernel/index.ts'
import type { ToolCallYield } from '../../../threads/index.ts'
import { nextIndexOf } from '../../records/step.ts'
import { stateOfResult } from '../../tools/view-tool-calls.ts'
import type { Journal } from '../journal.ts'

/** Gives a model's call its result. With a code, that is an error. The writes commit with it. */
export function answerCall(
  journal: Journal,
  callId: string,
  text: string,
  code?: ErrorCode,
  { writes = [], ...yielded }: ToolCallYield & { writes?: Write[] } = {},
): void {
  const messageId = `${journal.run.id}:${nextIndexOf(journal.steps)}:result`
  const result = { type: 'tool_result' as const, callId, text, isError: code !== undefined }
  const metadata = { state: stateOfResult({ code }), ...yielded }
  journal.emit({ type: 'TOOL_CALL_RESULT', toolCallId: callId, messageId, content: text, metadata })
  journal.add({ type: 'result', result, code, ...yielded }, ...writes)
}
