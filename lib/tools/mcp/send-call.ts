import {
  isInputRequiredResult,
  MissingRequiredClientCapabilityError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UrlElicitationRequiredError,
} from '@modelcontextprotocol/client'
import { limits, RetinueError } from '../../kernel/index.ts'
import type { ToolArguments } from '../context.ts'
import { DeliveryError } from '../network/delivery.ts'
import type { Network } from '../network/network.ts'
import type { ToolOutput } from '../schema.ts'
import { keepAnswerStart } from './answer-start.ts'
import { describeInputRequired, describeQuestions, describeResult } from './describe-result.ts'
import { explainFailure } from './explain-failure.ts'
import type { McpBinding } from './schema.ts'
import type { McpServer } from './server.ts'
import { type Session, withSession } from './session.ts'
import { streamEnded } from './transport.ts'

type Call = { binding: McpBinding; args: ToolArguments; signal: AbortSignal }

async function callIn({ client, options }: Session, { binding, args }: Call) {
  const { name, headerSchema } = binding
  // Given a definition, the SDK never rereads the list and sends the call again. Given no output
  // schema, it runs none of the server's patterns, and drops no result of a call that has acted.
  const toolDefinition = { name, inputSchema: { ...headerSchema, type: 'object' as const } }
  const result = await client.callTool(
    { name, arguments: args },
    { ...options, toolDefinition, allowInputRequired: true },
  )
  return isInputRequiredResult(result) ? describeInputRequired(result) : describeResult(result)
}

const wasRefused = (error: unknown) =>
  (error instanceof SdkHttpError && error.status < 500) ||
  (error instanceof ProtocolError && error.code !== ProtocolErrorCode.InternalError)

/** An error or a faulty result is an answer too. */
const wasAnswered = (error: unknown) =>
  error instanceof SdkHttpError ||
  (error instanceof ProtocolError && error.data !== streamEnded) ||
  (error instanceof SdkError && error.code === SdkErrorCode.InvalidResult)

const lost = (failure: RetinueError) =>
  failure instanceof DeliveryError
    ? failure
    : new DeliveryError(failure.code, failure.message, 'unknown')

const notSent = ({ code, message }: RetinueError) =>
  code === 'egress_refused'
    ? new RetinueError(code, message)
    : new RetinueError(
        'tool_unreachable',
        `The tool was not called, as no connection was made: ${message}`,
      )

function describeOverflow(start: string | undefined): ToolOutput {
  const notice = `The tool ran, but its answer passed ${limits.toolResponseBytes / 2 ** 20} MB and was cut. Ask for less, if its arguments allow that.`
  return start
    ? { text: `${notice} It began:\n${start}`, isError: false }
    : { text: notice, isError: true }
}

/** Sends a call once. It throws if no answer came, and says so if the tool may have acted. */
export async function sendCall(
  network: Network,
  server: McpServer,
  call: Call,
): Promise<ToolOutput> {
  const answerStart = keepAnswerStart()
  const { watch } = answerStart
  const bounds = { signal: call.signal, maxBytes: limits.toolResponseBytes, watch }
  let isSent = false
  try {
    return await withSession(network, server, bounds, (session) => {
      isSent = true
      return callIn(session, call)
    })
  } catch (error) {
    if (error instanceof UrlElicitationRequiredError) return describeQuestions(error.elicitations)
    if (error instanceof MissingRequiredClientCapabilityError) return describeQuestions([])

    const failure = explainFailure(error, server.url)
    if (failure.code === 'credential_refused') throw failure
    if (!isSent) throw notSent(failure)
    if (failure.code === 'too_large') return describeOverflow(answerStart.read())
    if (wasRefused(error)) return { text: failure.message, isError: true }
    if (!wasAnswered(error)) throw lost(failure)
    const warning = 'The call may have taken effect. Check that before you send it again.'
    return { text: `${failure.message} ${warning}`, isError: true }
  }
}
