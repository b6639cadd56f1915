import * as z from 'zod'
import { invalidInput, parseInput } from '../../../kernel/index.ts'
import { discoverCommands } from '../../commands/discover-commands.ts'
import { sealCommandVariables } from '../../commands/variables.ts'
import type { ToolDeps } from '../../deps.ts'
import { McpAuth } from '../../mcp/schema.ts'
import { ApiAuth } from '../../openapi/schema.ts'
import type { EditEntryInput } from '../schema.ts'
import { audienceOf, type SourceOf } from '../source.ts'
import type { EntryRef, StoredEntry } from '../store.ts'
import { discoverNewServer } from './discover-server.ts'
import { warnOfAddress } from './load-spec.ts'
import type { ReadSource } from './new-source.ts'

type Edit = Omit<EditEntryInput, 'name' | 'description' | 'revision'>

const fieldsByKind = {
  openapi: ['baseUrl', 'auth'],
  mcp: ['url', 'auth', 'token', 'expiresOn'],
  command: ['program', 'operations', 'variables'],
} satisfies Record<string, (keyof Edit)[]>

function refuseOtherKinds({ name, source }: StoredEntry, edit: Edit): void {
  const own: string[] = fieldsByKind[source.kind]
  const message = `${name} has no such setting. It has: ${own.join(', ')}.`
  const others = Object.keys(edit).filter((field) => !own.includes(field))
  if (others.length > 0) throw invalidInput(others.map((field) => ({ field, message })))
}

function editApi(deps: ToolDeps, before: SourceOf<'openapi'>, edit: Edit): ReadSource {
  const { auth } = parseInput(z.object({ auth: ApiAuth }), { ...before, ...edit })
  const { baseUrl = before.baseUrl } = edit
  return { source: { ...before, baseUrl, auth }, warnings: warnOfAddress(deps, baseUrl) }
}

async function editServer(deps: ToolDeps, entry: EntryRef, before: SourceOf<'mcp'>, edit: Edit) {
  const { auth } = parseInput(z.object({ auth: McpAuth }), { ...before, ...edit })
  if (edit.expiresOn && !edit.token) {
    throw invalidInput([{ field: 'expiresOn', message: 'Give it together with its token.' }])
  }
  const source = { ...before, url: edit.url ?? before.url, auth }
  const isNew = audienceOf(source) !== audienceOf(before) || edit.token !== undefined
  const discovered = isNew ? await discoverNewServer(deps, entry, source, edit.token) : undefined
  return { source, discovered, warnings: [] }
}

async function editCommand(
  deps: ToolDeps,
  { tenantId, id: entryId }: EntryRef,
  before: SourceOf<'command'>,
  edit: Edit,
) {
  const { program = before.program, operations = before.operations } = edit
  const discovered = discoverCommands(deps, { program, operations })
  // Another program is another place, so it inherits no secret.
  const kept = before.variables.filter(({ secret }) => !secret || program === before.program)
  const given = edit.variables ?? before.variables.map(({ name, secret }) => ({ name, secret }))
  const variables = await sealCommandVariables(deps, { tenantId, entryId }, given, kept)
  return { source: { ...before, program, operations, variables }, discovered, warnings: [] }
}

export async function editSource(
  deps: ToolDeps,
  entry: StoredEntry,
  edit: Edit,
): Promise<ReadSource> {
  const { source } = entry
  if (Object.keys(edit).length === 0) return { source, warnings: [] }
  refuseOtherKinds(entry, edit)
  switch (source.kind) {
    case 'openapi':
      return editApi(deps, source, edit)
    case 'mcp':
      return editServer(deps, entry, source, edit)
    case 'command':
      return editCommand(deps, entry, source, edit)
  }
}
