import { LRUCache } from 'lru-cache'
import * as z from 'zod'
import { type Blobs, stash, unstash } from '../../../aws/index.ts'
import { limits, RetinueError, sha256 } from '../../../kernel/index.ts'
import { Tool } from '../../schema.ts'
import { type EntryRef, entryFolder, type StoredEntry } from '../store.ts'

// An entry's operations are two blobs under one hash: whole, and as outlines, without the schemas
// that make up most of their size. Neither ever changes, so both can be kept in memory.

const Outline = Tool.pick({ name: true, title: true, description: true, writes: true }).extend({
  key: z.string(),
  /** Of all that a model is told and a call depends on. */
  digest: z.string(),
})
export type Outline = z.infer<typeof Outline>

const Operation = Outline.extend({ inputSchema: Tool.shape.inputSchema, binding: z.unknown() })
export type Operation = z.infer<typeof Operation>

const outlineChars = 300
const MB = 1024 * 1024

const pathOf = (entry: EntryRef, hash: string, part: string) =>
  `${entryFolder(entry)}/${hash}-${part}`

function cachedReader<Item extends z.ZodType>(part: string, item: Item, mostBytes: number) {
  const cache = new LRUCache<string, z.output<Item>[]>({ maxSize: mostBytes })

  return async (blobs: Blobs, entry: EntryRef, hash: string | null) => {
    if (hash === null) return []
    const path = pathOf(entry, hash, part)
    const key = `${entry.tenantId}/${path}`
    const known = cache.get(key)
    if (known) return known

    const bytes = await blobs.get(entry.tenantId, path)
    if (!bytes) throw new RetinueError('not_found', 'This entry has been removed.')
    const items = z.array(item).parse(JSON.parse(new TextDecoder().decode(bytes)))
    cache.set(key, items, { size: bytes.length })
    return items
  }
}

export const readOperations = cachedReader('operations', Operation, limits.operationsBytes)
export const readOutlines = cachedReader('outlines', Outline, 8 * MB)

const outlineOf = (operation: Operation): Outline =>
  Outline.parse({ ...operation, description: operation.description.slice(0, outlineChars) })

const hashOf = (operations: Outline[]) =>
  sha256(JSON.stringify(operations.map(({ name, digest }) => [name, digest])))

export async function writeOperations(blobs: Blobs, entry: EntryRef, operations: Operation[]) {
  const hash = hashOf(operations)
  const put = (part: string, items: Outline[]) =>
    blobs.put(entry.tenantId, pathOf(entry, hash, part), Buffer.from(JSON.stringify(items)))
  await Promise.all([put('operations', operations), put('outlines', operations.map(outlineOf))])
  return { hash, operationCount: operations.length }
}

const Setting = z.object({
  switchedOff: z.boolean().optional(),
  writes: z.boolean().optional(),
  priceUsd: z.string().optional(),
})
export type Setting = z.infer<typeof Setting>

/** By the tool's name. */
export type Settings = Map<string, Setting>

const StoredSettings = z.array(z.tuple([z.string(), Setting]))

export const readSettings = async (blobs: Blobs, entry: StoredEntry): Promise<Settings> =>
  new Map(await unstash(blobs, entry.tenantId, entry.settings, StoredSettings))

export const writeSettings = (blobs: Blobs, entry: EntryRef, settings: Settings) =>
  stash(blobs, entry.tenantId, entryFolder(entry), [...settings])
