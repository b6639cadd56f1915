import type { ShownCall } from '../live/live-calls.ts'

/** Words, and then the calls that were made before any more were written. */
export type Part = { text: string; calls: ShownCall[] }

/** A reply's text, cut where its calls were made. */
export function placeCalls(text: string, calls: ShownCall[]): Part[] {
  const parts: Part[] = []
  let at = 0
  for (const call of calls) {
    const before = text.slice(at, call.textAt ?? 0)
    const last = parts.at(-1)
    if (last && !before.trim()) last.calls.push(call)
    else parts.push({ text: before, calls: [call] })
    at += before.length
  }
  const rest = text.slice(at)
  return rest.trim() ? [...parts, { text: rest, calls: [] }] : parts
}
