import { ModelFailure } from '../model-failure.ts'

const mostQuotedChars = 500

const overflow =
  /context[ _](length|size|window)|(input|prompt) is too long|too many (input )?tokens in|too many input tokens/i

const neverConnected = /^(UND_ERR_CONNECT_TIMEOUT|bad port)$|CERT|^ERR_(SSL|TLS)_/

export type ProviderAnswer = {
  /** Who answered, as the start of a sentence. */
  source: string
  status: number
  message: string
  /** Whether the error came inside a response that had begun with 200. */
  midStream?: boolean
  /** Whether any of the reply had arrived. */
  afterOutput?: boolean
  retryAfterSeconds?: number
  cause?: unknown
}

/** An error that the provider sent. */
export function answeredFailure(answer: ProviderAnswer): ModelFailure {
  const { source, status, midStream, afterOutput, retryAfterSeconds, cause } = answer
  const said = answer.message.trim().slice(0, mostQuotedChars) || `status ${status}`
  // A 4xx that opens a stream is still a refusal. After a fault there, the work may be billed.
  const refused = !midStream || (status < 500 && !afterOutput)
  const details = { refused, retryAfterSeconds, cause }

  if (status === 429) {
    const message = `${source} is throttling requests. Try again shortly. It said: ${said}`
    return new ModelFailure('model_throttled', message, { ...details, transient: true })
  }
  if (status === 413 || overflow.test(said)) {
    const message = `This is too long for the model. Send less text. ${source} said: ${said}`
    return new ModelFailure('context_exceeded', message, details)
  }
  if (status >= 500 || status === 408) {
    const code = status === 503 ? 'model_unavailable' : 'model_error'
    const message = `${source} failed. Try again shortly. It said: ${said}`
    return new ModelFailure(code, message, { ...details, transient: true })
  }
  if ([401, 403, 404].includes(status)) {
    const message = `${source} does not give access to this model. The operator can check its name and the credentials. It said: ${said}`
    return new ModelFailure('model_unavailable', message, details)
  }
  return new ModelFailure('model_error', `${source} rejected the request: ${said}`, details)
}

function chainOf(error: unknown): NodeJS.ErrnoException[] {
  if (!(error instanceof Error)) return []
  return [error, ...chainOf(error instanceof AggregateError ? error.errors[0] : error.cause)]
}

const isUnreached = ({ code, message, syscall }: NodeJS.ErrnoException) =>
  syscall === 'connect' || syscall === 'getaddrinfo' || neverConnected.test(code ?? message)

/** A connection that could not be made, or that broke. */
export function connectionFailure(source: string, cause: unknown): ModelFailure {
  const chain = chainOf(cause)
  const unreached = chain.find(isUnreached)
  if (unreached) {
    const message = `${source} cannot be reached (${unreached.code ?? unreached.message}). Check its address, and that it is running.`
    return new ModelFailure('model_unavailable', message, { refused: true, transient: true, cause })
  }
  const reason = chain.at(-1)?.code ?? 'connection lost'
  const message = `${source} broke off its reply (${reason}). Try again.`
  return new ModelFailure('model_error', message, { transient: true, cause })
}

/** Asks for another attempt, which the provider will make without streaming. */
export const cannotStreamTools = (source: string) =>
  new ModelFailure('model_error', `${source} cannot stream a reply that may call tools.`, {
    refused: true,
    transient: true,
  })
