import { createHash } from 'node:crypto'
import {
  type Actor,
  derivedId,
  newId,
  parseInput,
  RetinueError,
  requireRight,
  type TenantActor,
} from '../../kernel/index.ts'
import { requirePlace } from '../access.ts'
import type { KnowledgeDeps } from '../deps.ts'
import { BeginUploadInput } from '../schema.ts'
import { admitDocument } from './admit-document.ts'
import { viewDocument } from './document.ts'
import { findDocument } from './store.ts'

type Input = { name: string; bytes: Uint8Array; libraryId?: string; idempotencyKey?: string }

/** A key gives the document its id, so its own record is the marker that stops a repeat. */
function identify(deps: KnowledgeDeps, actor: TenantActor, input: Input) {
  const { idempotencyKey, libraryId, name, bytes } = input
  if (!idempotencyKey) return { id: newId('doc', deps.clock.now()) }
  return {
    id: derivedId('doc', actor.tenantId, actor.id, idempotencyKey),
    requestHash: createHash('sha256')
      .update(JSON.stringify([libraryId, name]))
      .update(bytes)
      .digest('hex'),
  }
}

/** Adds a file that came with the request: to a library or, with none, as an attachment. */
export async function addDocument(deps: KnowledgeDeps, actor: Actor, input: Input) {
  requireRight(actor, 'use')
  const { tenantId } = actor
  const { name, bytes, libraryId } = input
  await requirePlace(deps.table, actor, libraryId)
  const file = parseInput(BeginUploadInput, { name, sizeBytes: bytes.length, libraryId })

  const identity = identify(deps, actor, input)
  const earlier =
    identity.requestHash && (await findDocument(deps.table, { tenantId, ...identity }))
  const document =
    earlier ||
    (await admitDocument(deps, actor, { ...identity, ...file }, (path) =>
      deps.blobs.put(tenantId, path, bytes),
    ))
  if (document.requestHash !== identity.requestHash) {
    const detail = 'This Idempotency-Key was used for a different file. Use a new key.'
    throw new RetinueError('idempotency_mismatch', detail)
  }
  return viewDocument(document)
}
