import { createHash, randomUUID } from 'node:crypto'

const timeDigits = 9

/** The least id that `newId` can give at this time, for range queries. */
export const firstIdAt = (prefix: string, timeMs: number) =>
  `${prefix}_${Math.floor(timeMs).toString(36).padStart(timeDigits, '0')}`

/** Ids of one prefix sort by the time they were made. */
export function newId(prefix: string, timeMs: number): string {
  const uuid = randomUUID()
  // These are the parts of a UUID that hold no version bits.
  return firstIdAt(prefix, timeMs) + uuid.slice(0, 5) + uuid.slice(-12)
}

export function timeOfId(id: string): number {
  const start = id.indexOf('_') + 1
  return Number.parseInt(id.slice(start, start + timeDigits), 36)
}

export const sha256 = (text: string) => createHash('sha256').update(text).digest('hex')

/** The same parts always give the same id, which makes creating a thing safe to repeat. */
export const derivedId = (prefix: string, ...parts: (string | number)[]) =>
  `${prefix}_${sha256(JSON.stringify(parts)).slice(0, 26)}`
