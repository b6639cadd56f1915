import {
  BedrockRuntimeClient,
  BedrockRuntimeServiceException,
  ConverseCommand,
  ConverseStreamCommand,
} from '@aws-sdk/client-bedrock-runtime'
import { ModelFailure } from '../model-failure.ts'
import type { BedrockEntry } from '../offering.ts'
import type { ModelEvent, ModelRequest, Provider } from '../provider.ts'
import { eventsOfFrame, eventsOfResponse } from './bedrock-events.ts'
import { toConverseRequest } from './bedrock-request.ts'
import { bedrockTraits } from './bedrock-traits.ts'
import { answeredFailure, cannotStreamTools, connectionFailure } from './failures.ts'

const source = 'Bedrock'
const defaultRegion = 'us-east-1'
const refusesToStreamTools = /tool use in streaming mode/i

/** An exception inside a stream comes with no status of its own. */
const statusInStream = new Map([
  ['ThrottlingException', 429],
  ['ValidationException', 400],
  ['ServiceUnavailableException', 503],
])

function createClient(env: NodeJS.ProcessEnv) {
  const standard = new BedrockRuntimeClient()
  return new BedrockRuntimeClient({
    region: env.AWS_REGION || (() => standard.config.region().catch(() => defaultRegion)),
    endpoint: env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME || undefined,
    // A hidden second attempt could be billed with no hold to cover it.
    maxAttempts: 1,
  })
}

/** The SDK puts `$metadata` on the error of every request that it got as far as sending. */
function explainIfUnsent(cause: Error): never {
  if ('$metadata' in cause) throw cause
  const message = /^(Credentials|Token)ProviderError$/.test(cause.name)
    ? 'Bedrock needs AWS credentials, and none work. Sign in with the AWS CLI, or set AWS_PROFILE.'
    : `The AWS settings for Bedrock do not work: ${cause.message}`
  throw new ModelFailure('model_unavailable', message, { refused: true, cause })
}

function toFailure(cause: unknown, afterOutput: boolean): ModelFailure {
  if (cause instanceof ModelFailure) return cause
  if (cause instanceof BedrockRuntimeServiceException) {
    const httpStatus = cause.$metadata?.httpStatusCode ?? 200
    const midStream = httpStatus === 200
    const status = midStream ? (statusInStream.get(cause.name) ?? 500) : httpStatus
    const { message } = cause
    return answeredFailure({ source, status, message, midStream, afterOutput, cause })
  }
  return connectionFailure(source, cause)
}

export function connectBedrock(entry: BedrockEntry, env: NodeJS.ProcessEnv): Provider {
  const client = createClient(env)
  const traits = bedrockTraits(entry.pricedAs ?? entry.model)
  let streamsTools = entry.streamsTools ?? true

  async function* converse(request: ModelRequest): AsyncGenerator<ModelEvent> {
    const input = toConverseRequest(entry.model, traits, request)
    const options = { abortSignal: request.signal }
    if (input.toolConfig && !streamsTools) {
      const response = await client.send(new ConverseCommand(input), options).catch(explainIfUnsent)
      yield* eventsOfResponse(response)
      return
    }
    // The other mode sends text before the guardrail has seen it.
    const guardrailConfig = input.guardrailConfig && {
      ...input.guardrailConfig,
      streamProcessingMode: 'sync' as const,
    }
    const { stream } = await client
      .send(new ConverseStreamCommand({ ...input, guardrailConfig }), options)
      .catch(explainIfUnsent)
    for await (const frame of stream ?? []) yield* eventsOfFrame(frame)
  }

  return {
    callsToolsNatively: traits.richTools,
    status: () => ({ state: 'ready' }),
    async *send(request) {
      let afterOutput = false
      try {
        for await (const event of converse(request)) {
          afterOutput = true
          yield event
        }
      } catch (error) {
        const failure = toFailure(error, afterOutput)
        if (!failure.refused || !refusesToStreamTools.test(failure.message)) throw failure
        streamsTools = false
        throw cannotStreamTools(source)
      }
    },
  }
}
