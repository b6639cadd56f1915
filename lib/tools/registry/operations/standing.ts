import type { Blobs } from '../../../aws/index.ts'
import type { StoredEntry } from '../store.ts'
import { compareOperations } from './compare.ts'
import type { EntryOperation } from './schema.ts'
import { type Outline, readOutlines, readSettings } from './store.ts'

/** An operation as it stands now: what was registered, under its settings and any pending change. */
export type Standing = Outline & Omit<EntryOperation, 'inputSchema'>

export const isOffered = ({ switchedOff, held }: Standing) => !switchedOff && !held

export async function readPendingOutlines(blobs: Blobs, entry: StoredEntry) {
  if (!entry.pending) return []
  const [inForce, listed] = await Promise.all([
    readOutlines(blobs, entry, entry.hash),
    readOutlines(blobs, entry, entry.pending.hash),
  ])
  return compareOperations(inForce, listed)
}

export async function readStandings(blobs: Blobs, entry: StoredEntry): Promise<Standing[]> {
  const [outlines, settings, pending] = await Promise.all([
    readOutlines(blobs, entry, entry.hash),
    readSettings(blobs, entry),
    readPendingOutlines(blobs, entry),
  ])
  const held = new Set(pending.map(({ name }) => name))

  return outlines.map((outline) => {
    const { switchedOff = false, writes, priceUsd = null } = settings.get(outline.name) ?? {}
    return {
      ...outline,
      entryId: entry.id,
      writes: writes ?? outline.writes,
      declaredWrites: outline.writes,
      priceUsd,
      switchedOff,
      held: held.has(outline.name),
    }
  })
}
