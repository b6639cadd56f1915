import type { ErrorCode } from '../../../kernel/index.ts'
import { nextIndexOf } from '../../records/step.ts'
import type { Journal } from '../journal.ts'

/** Gives a model's call its result. With a code, that is an error. */
export function answerCall(journal: Journal, callId: string, text: string, code?: ErrorCode): void {
  const messageId = `${journal.run.id}:${nextIndexOf(journal.steps)}:result`
  const result = { type: 'tool_result' as const, callId, text, isError: code !== undefined }
  journal.emit({ type: 'TOOL_CALL_RESULT', toolCallId: callId, messageId, content: text })
  journal.add({ type: 'result', result, code })
}
