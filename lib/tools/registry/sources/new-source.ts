import { invalidInput } from '../../../kernel/index.ts'
import { discoverCommands } from '../../commands/discover-commands.ts'
import { sealCommandVariables } from '../../commands/variables.ts'
import type { Discovered } from '../../context.ts'
import type { ToolDeps } from '../../deps.ts'
import { BaseUrl, type RegisterInput } from '../schema.ts'
import type { EntrySource } from '../source.ts'
import type { EntryRef } from '../store.ts'
import { discoverNewServer } from './discover-server.ts'
import { loadSpec, warnOfAddress } from './load-spec.ts'

export type ReadSource = {
  source: EntrySource
  /** Undefined if its operations were not read. */
  discovered?: Discovered<unknown>[]
  warnings: string[]
}

type InputOf<Kind> = Extract<RegisterInput, { kind: Kind }>

async function newApi(deps: ToolDeps, input: InputOf<'openapi'>): Promise<ReadSource> {
  const spec = await loadSpec(deps, input)
  const { kind, auth, baseUrl = BaseUrl.safeParse(spec.baseUrl).data } = input
  if (!baseUrl) {
    const message = 'The spec does not say where the API is. Give its base URL.'
    throw invalidInput([{ field: 'baseUrl', message }])
  }
  const warnings = [...warnOfAddress(deps, baseUrl), ...spec.warnings]
  if (auth.type === 'none' && spec.auth && spec.auth.type !== 'none') {
    warnings.push('The spec asks for a token, and none will be sent. Edit how the entry signs in.')
  }
  const source = { kind, baseUrl, auth, specUrl: spec.specUrl }
  return { source, discovered: spec.operations, warnings }
}

const noTools = 'The server lists no tools. Agents cannot use its resources or prompts.'

async function newServer(deps: ToolDeps, entry: EntryRef, input: InputOf<'mcp'>) {
  const { kind, url, token, auth = { type: token ? 'token' : 'none' } } = input
  const source = { kind, url, auth }
  const discovered = await discoverNewServer(deps, entry, source, token)
  const warnings = discovered?.length === 0 ? [noTools] : []
  return { source, discovered, warnings }
}

async function newCommand(deps: ToolDeps, { tenantId, id }: EntryRef, input: InputOf<'command'>) {
  const { kind, program, operations } = input
  const discovered = discoverCommands(deps, input)
  const variables = await sealCommandVariables(deps, { tenantId, entryId: id }, input.variables)
  return { source: { kind, program, operations, variables }, discovered, warnings: [] }
}

export function newSource(
  deps: ToolDeps,
  entry: EntryRef,
  input: RegisterInput,
): Promise<ReadSource> {
  switch (input.kind) {
    case 'openapi':
      return newApi(deps, input)
    case 'mcp':
      return newServer(deps, entry, input)
    case 'command':
      return newCommand(deps, entry, input)
  }
}
