import * as z from 'zod'
import { RetinueError, sha256, type TenantId } from '../kernel/index.ts'
import type { Blobs } from './blobs.ts'

// Far below an item's 400 KB, as one item may hold several and writes are charged by size.
const mostInlineBytes = 32 * 1024

/** A JSON value of any size, as an item holds it: itself, or the path of its blob. */
export const Stashed = z.union([z.object({ json: z.string() }), z.object({ blob: z.string() })])
export type Stashed = z.infer<typeof Stashed>

export async function stash(
  blobs: Blobs,
  tenantId: TenantId,
  folder: string,
  value: unknown,
): Promise<Stashed> {
  const json = JSON.stringify(value)
  if (Buffer.byteLength(json) <= mostInlineBytes) return { json }

  const blob = `${folder}/${sha256(json)}`
  await blobs.put(tenantId, blob, Buffer.from(json))
  return { blob }
}

export async function unstash<Schema extends z.ZodType>(
  blobs: Blobs,
  tenantId: TenantId,
  stashed: Stashed,
  schema: Schema,
): Promise<z.output<Schema>> {
  if ('json' in stashed) return schema.parse(JSON.parse(stashed.json))

  const bytes = await blobs.get(tenantId, stashed.blob)
  if (!bytes) throw new RetinueError('not_found', 'This has been deleted.')
  return schema.parse(JSON.parse(new TextDecoder().decode(bytes)))
}
