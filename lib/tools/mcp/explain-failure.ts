import {
  InsufficientScopeError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client'
import { RetinueError } from '../../kernel/index.ts'
import { streamEnded } from './transport.ts'

/** The SDK wraps what the guarded fetch throws. */
export function ownCauseOf(error: unknown): RetinueError | undefined {
  if (error instanceof RetinueError) return error
  return error instanceof Error ? ownCauseOf(error.cause) : undefined
}

const unreachable = (message: string) => new RetinueError('tool_unreachable', message)

function explainStatus(host: string, status: number) {
  if (status === 401) {
    return new RetinueError('credential_refused', `${host} did not accept the credential (401).`)
  }
  if (status === 403) return unreachable(`${host} does not allow this with that credential (403).`)
  if (status === 429) return unreachable(`${host} has had too many requests (429). Try later.`)
  if (status >= 300 && status < 400) {
    return unreachable(
      `${host} redirects elsewhere (${status}). Register the server's new address.`,
    )
  }
  if (status === 404 || status === 405) {
    return unreachable(
      `${host} has no MCP server at this address (${status}). Retinue needs its streamable HTTP address, which often ends in /mcp, and not the older one that ends in /sse.`,
    )
  }
  return unreachable(`${host} answered with status ${status}.`)
}

/** Says why a server gave no result. It keeps no cause: the SDK's errors quote whole responses. */
export function explainFailure(error: unknown, url: string): RetinueError {
  const { host } = new URL(url)
  const own = ownCauseOf(error)
  if (own) return own

  if (error instanceof SdkHttpError) return explainStatus(host, error.status)
  if (error instanceof InsufficientScopeError) {
    const scope = error.requiredScope ? ` "${error.requiredScope}"` : ''
    return unreachable(`${host} needs the further scope${scope}. An admin can connect it again.`)
  }
  if (error instanceof ProtocolError) {
    return error.data === streamEnded
      ? unreachable(`${host} closed the connection before it answered.`)
      : unreachable(`${host} answered with error ${error.code}: ${error.message}`)
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.InvalidResult) {
    return unreachable(`${host} gave a result that the protocol does not allow.`)
  }
  const isLate =
    (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) ||
    (error instanceof Error && ['TimeoutError', 'AbortError'].includes(error.name))
  if (isLate) return unreachable(`${host} did not answer in time.`)
  return unreachable(`${host} did not answer as an MCP server does. Check the address.`)
}
