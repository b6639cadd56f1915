import type { Blobs } from '../../../aws/index.ts'
import type { Discovered } from '../../context.ts'
import type { StoredEntry } from '../store.ts'
import { compareOperations, settingsAfter } from './compare.ts'
import { prepareOperations } from './prepare.ts'
import { readOutlines, readSettings, writeOperations, writeSettings } from './store.ts'

/** How newly read operations differ from those in force. It writes nothing. */
export async function compareWithEntry(
  blobs: Blobs,
  entry: StoredEntry,
  discovered: Discovered<unknown>[],
) {
  const [inForce, pending] = await Promise.all([
    readOutlines(blobs, entry, entry.hash),
    readOutlines(blobs, entry, entry.pending?.hash ?? null),
  ])
  const operations = prepareOperations(entry.server, discovered, [...pending, ...inForce])
  return { operations, differences: compareOperations(inForce, operations) }
}

/**
 * Stores newly read operations, and gives the entry's changes. What an admin supplies is in force
 * at once, as is an MCP server's first list. What that server says later waits for a review.
 */
export async function takeIn(blobs: Blobs, entry: StoredEntry, discovered: Discovered<unknown>[]) {
  const { operations, differences } = await compareWithEntry(blobs, entry, discovered)

  async function changesOfEntry(): Promise<Partial<StoredEntry>> {
    if (differences.length === 0 && entry.hash !== null) return { pending: null }
    const written = await writeOperations(blobs, entry, operations)
    if (entry.source.kind === 'mcp' && entry.hash !== null) {
      return { pending: { hash: written.hash, count: differences.length } }
    }
    const settings = settingsAfter(await readSettings(blobs, entry), differences)
    return { ...written, settings: await writeSettings(blobs, entry, settings) }
  }
  return { changes: await changesOfEntry(), differences }
}
