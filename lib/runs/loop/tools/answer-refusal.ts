import type { ErrorCode } from '../../../kernel/index.ts'
import { answerCall } from '../children/answer-call.ts'
import { isRefusal } from '../children/begin-child.ts'
import type { Journal } from '../journal.ts'

/** A tool's price that finds no room stalls or ends the run, as a model's does. */
const stopsRun: ErrorCode[] = ['budget_exceeded', 'budget_held']

const afterDenial =
  'Nothing was sent. Do not try another way round it: say what was refused, and why.'

/** Tells the model why one call cannot be made. An error that concerns the whole run is thrown on. */
export function answerRefusal(journal: Journal, callId: string, error: unknown): void {
  if (!isRefusal(error) || stopsRun.includes(error.code)) throw error
  const { code, message } = error
  if (code === 'tool_denied') {
    answerCall(journal, callId, `${code}: ${message} ${afterDenial}`, code, { reason: message })
  } else {
    answerCall(journal, callId, `${code}: ${message}`, code)
  }
}
