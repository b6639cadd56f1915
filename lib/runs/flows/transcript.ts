import { clip } from '../../kernel/index.ts'
import { excerptOf } from '../brief.ts'
import { keepInFrames } from './frames.ts'
import { asText } from './mapping.ts'
import type { Reply, Scene } from './scene.ts'

/** `asked` is what the agent was told to do, where that differs from entry to entry. */
export type Entry = { from: string; asked?: string; reply: Reply }

/** With less than this, an entry would say too little to be worth its frame. */
const leastEntryBytes = 400

const showReply = (reply: Reply) =>
  reply.status === 'succeeded' ? asText(reply.output) : `[Failed: ${reply.error.detail}]`

/** Shows the entry in the node's progress too. */
export function remark({ progress }: Scene, entry: Entry): Entry {
  progress.remarks.push({
    from: entry.from,
    // Every move replays the flow, and only a view reads this.
    get excerpt() {
      return excerptOf(showReply(entry.reply))
    },
  })
  return entry
}

/** The most that each may keep, when what the short ones leave is shared among the long. */
function fairShare(sizes: number[], roomBytes: number): number {
  let left = roomBytes
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index))
    if (size > share) return share
    left -= size
  }
  return roomBytes
}

const askedLine = ({ asked }: Entry) =>
  asked ? `Asked: ${clip(asked, leastEntryBytes / 2)}\n\n` : ''

/** The entries within the room, saying wherever something is cut. The oldest are dropped first. */
export function showTranscript(entries: Entry[], roomBytes: number): string {
  if (entries.length === 0) return 'Nothing yet.'
  const kept = entries.slice(-Math.max(1, Math.floor(roomBytes / leastEntryBytes)))
  const texts = kept.map((entry) => ({
    from: entry.from,
    text: askedLine(entry) + showReply(entry.reply),
  }))
  const sizes = texts.map(({ text }) => Buffer.byteLength(text))
  const share = fairShare(sizes, roomBytes)

  const shown = texts.map(({ from, text }) => {
    const body = keepInFrames('</entry>', clip(text, share))
    return `<entry from=${JSON.stringify(from)}>\n${body}\n</entry>`
  })
  const dropped = entries.length - kept.length
  if (dropped > 0) shown.unshift(`[Cut short: the first ${dropped} entries are left out.]`)
  return shown.join('\n\n')
}
