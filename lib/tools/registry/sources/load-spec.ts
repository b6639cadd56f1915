import {
  type Actor,
  hasCode,
  invalidInput,
  limits,
  RetinueError,
  requireRight,
} from '../../../kernel/index.ts'
import type { ToolDeps } from '../../deps.ts'
import { refusalOf } from '../../network/admit-url.ts'
import { guardedFetch } from '../../network/guarded-fetch.ts'
import { refuseIfTooMany } from '../operations/prepare.ts'
import type { SpecInput, SpecPreview } from '../schema.ts'
import { withoutSecret } from './without-secret.ts'

type NetworkDeps = Pick<ToolDeps, 'network'>

/** API Gateway gives a request 29 seconds, and the spec has yet to be read. */
const fetchTimeoutMs = 20_000

const refusal = (field: string, message: string) => invalidInput([{ field, message }])

function explainSize(error: unknown): never {
  if (!hasCode(error, 'too_large')) throw error
  const detail = `A spec may have ${limits.specBytes / 2 ** 20} MB. Keep only the paths that agents need.`
  throw new RetinueError('too_large', detail)
}

async function fetchSpec({ network }: NetworkDeps, specUrl: string, specToken?: string) {
  const { host } = new URL(specUrl)
  const bounds = { maxBytes: limits.specBytes, timeoutMs: fetchTimeoutMs }
  const response = await guardedFetch(network, { egress: [host, '*'], ...bounds })(specUrl, {
    headers: {
      accept: 'application/json, application/yaml, */*;q=0.8',
      ...(specToken && { authorization: `Bearer ${specToken}` }),
    },
  })
  if (response.ok) return response.text().catch(explainSize)

  await response.body?.cancel()
  const answered = `${host} answered with status ${response.status}.`
  if (response.status !== 401 && response.status !== 403) {
    throw refusal('specUrl', `${answered} Check the address, or paste the spec.`)
  }
  const wayOut = specToken ? 'It did not accept this token.' : 'Give a token for this one fetch.'
  throw refusal('specToken', `${answered} ${wayOut}`)
}

async function textOf(deps: NetworkDeps, { spec, specUrl, specToken }: SpecInput) {
  if (spec && specUrl) throw refusal('spec', 'Give the spec or its address, but not both.')
  if (specUrl) return fetchSpec(deps, specUrl, specToken)
  if (!spec?.trim()) throw refusal('spec', 'Give the OpenAPI spec as text, or its address.')
  return spec
}

export async function loadSpec(deps: NetworkDeps, input: SpecInput) {
  const { readSpec } = await import('../../openapi/read-spec.ts')
  const read = await withoutSecret(input.specToken, async () => readSpec(await textOf(deps, input)))
  refuseIfTooMany(read.operations)

  const { specUrl } = input
  // A spec may give its server relative to where the spec itself is.
  const hasAddress = read.baseUrl !== undefined && URL.canParse(read.baseUrl, specUrl)
  return {
    ...read,
    baseUrl: hasAddress ? new URL(read.baseUrl ?? '', specUrl).href.replace(/\/$/, '') : undefined,
    specUrl: specUrl && !specUrl.includes('?') ? specUrl : null,
  }
}

/** It makes no network call, so a name that resolves to a private address shows only when called. */
export function warnOfAddress({ network }: NetworkDeps, baseUrl: string): string[] {
  const url = new URL(baseUrl)
  const reason = refusalOf(network, [url.host], url)
  return reason ? [`Its calls will be refused. ${reason}`] : []
}

/** Reads a spec as registering would, and keeps nothing. */
export async function previewSpec(
  deps: NetworkDeps,
  actor: Actor,
  input: SpecInput,
): Promise<SpecPreview> {
  requireRight(actor, 'manage')
  const { title, baseUrl = null, auth = null, operations, warnings } = await loadSpec(deps, input)
  return { title, baseUrl, auth, operationCount: operations.length, operations, warnings }
}
