import type { Context } from 'aws-lambda'

/** When Lambda will end this invocation, in epoch milliseconds. */
export const deadlineOf = (context: Context) => Date.now() + context.getRemainingTimeInMillis()
