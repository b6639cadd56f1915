import type { ErrorCode } from '../../../kernel/index.ts'
import { answerCall } from '../children/answer-call.ts'
import { isRefusal } from '../children/begin-child.ts'
import type { Journal } from '../journal.ts'

/** A tool's price that finds no room stalls or ends the run, as a model's does. */
const stopsRun: ErrorCode[] = ['budget_exceeded', 'budget_held']

/** Tells the model why one call cannot be made. An error that concerns the whole run is thrown on. */
export function answerRefusal(journal: Journal, callId: string, error: unknown): void {
  if (!isRefusal(error) || stopsRun.includes(error.code)) throw error
  answerCall(journal, callId, `${error.code}: ${error.message}`, error.code)
}
