import * as z from 'zod'
import { sha256 } from '../../kernel/index.ts'
import { StoredVariable } from '../commands/schema.ts'
import type { ToolGroup } from './grants/schema.ts'
import { ApiSource, CommandSource, McpSource } from './schema.ts'

/** Where an entry's tools are, and how they are reached. */
export const EntrySource = z.discriminatedUnion('kind', [
  ApiSource,
  McpSource,
  CommandSource.extend({ variables: z.array(StoredVariable) }),
])
export type EntrySource = z.infer<typeof EntrySource>
export type SourceOf<Kind extends EntrySource['kind']> = Extract<EntrySource, { kind: Kind }>

function addressOf(source: EntrySource): URL | undefined {
  if (source.kind === 'command') return undefined
  return new URL(source.kind === 'mcp' ? source.url : source.baseUrl)
}

export const hostOf = (source: EntrySource) => addressOf(source)?.host ?? null

export function tokenNeedOf(source: EntrySource): ToolGroup['token'] {
  if (source.kind === 'openapi') return source.auth.type === 'none' ? 'none' : 'required'
  return source.kind === 'mcp' && source.auth.type === 'token' ? 'optional' : 'none'
}

/** A token is given for one address and one way of signing in, and is sent under no other. */
export function audienceOf(source: EntrySource): string {
  if (source.kind === 'command') return ''
  const address = addressOf(source)?.href.replace(/\/$/, '')
  return sha256(`${source.auth.type} ${address}`).slice(0, 32)
}
