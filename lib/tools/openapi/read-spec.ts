import { limits, RetinueError } from '../../kernel/index.ts'
import type { Discovered } from '../context.ts'
import { objectOf } from '../json-object.ts'
import { prose } from './document/prose.ts'
import { readBaseUrl } from './document/read-base-url.ts'
import { readSecurity } from './document/read-security.ts'
import { openSpec } from './document/spec.ts'
import { bytesOf } from './input-schema/shape.ts'
import { withBracedPath } from './operations/braced-path.ts'
import { listOperations } from './operations/list-operations.ts'
import { describeOperation, nameOperations } from './operations/name-operations.ts'
import { readOperation } from './operations/read-operation.ts'
import { type ApiAuth, type ApiBinding, onlyReads } from './schema.ts'

export type ApiDescription = {
  title: string
  operations: Discovered<ApiBinding>[]
  /** What the spec suggests. The URL may be relative to the spec's own address. */
  baseUrl?: string
  auth?: ApiAuth
  /** What was left out or guessed, in words for an admin. */
  warnings: string[]
}

/**
 * The tools that an OpenAPI 2.0, 3.0 or 3.1 spec describes. It makes no network call.
 * Import this lazily, since it loads the YAML parser.
 */
export function readSpec(text: string): ApiDescription {
  const spec = openSpec(text)
  const listed = listOperations(spec).map((operation) => withBracedPath(spec, operation))
  const { auth, credentials } = readSecurity(spec, listed)
  const baseUrl = readBaseUrl(spec, listed)

  // Very many operations share the room, and half of it is kept for what is not a schema.
  const share = Math.floor(limits.operationsBytes / 2 / listed.length)
  const schemaBytes = Math.min(limits.apiSchemaBytes, share)
  let room = limits.operationsBytes

  const operations = nameOperations(spec, listed).map(({ key, operation }) => {
    const discovered = {
      key,
      ...describeOperation(operation),
      ...readOperation(spec, operation, { credentials, schemaBytes }),
      writes: !onlyReads(operation.method),
    }
    room -= bytesOf(discovered)
    if (room >= 0) return discovered
    throw new RetinueError(
      'too_large',
      `The tools of one spec may take ${limits.operationsBytes / 2 ** 20} MB. Split it, and register each part.`,
    )
  })

  const title = prose(objectOf(spec.root.info).title, 100) || 'API'
  return { title, operations, baseUrl, auth, warnings: spec.warnings() }
}
