import type { ToolArguments } from '../context.ts'
import type { ToolOutput } from '../schema.ts'
import { describeAnswer } from './describe-answer.ts'
import { type ApiCall, writeRequest } from './request/write-request.ts'

/**
 * Calls an operation once, through a guarded fetch. Any answer of the API is a result. Arguments
 * that cannot be sent, and a request that gets no answer, throw a `RetinueError`.
 */
export async function callOperation(
  fetch: typeof globalThis.fetch,
  call: ApiCall,
  args: ToolArguments,
): Promise<ToolOutput & { unauthorised?: true }> {
  const { url, init } = writeRequest(call, args)
  const response = await fetch(url, init)
  const output = await describeAnswer(response, init.method)

  // Another origin never saw the token, so its refusal says nothing about it.
  const sawToken = !response.redirected || new URL(response.url).origin === url.origin
  return response.status === 401 && sawToken ? { ...output, unauthorised: true } : output
}
