import { limits } from '../../kernel/index.ts'
import type { Errand } from '../errand.ts'
import { attempt, type Play, type Reply, type Scene } from './scene.ts'

/** A prompt has up to four parts that grow, and together they must still make one message. */
const mostRoomBytes = limits.messageBytes / 5
const leastRoomBytes = 500

export type FittedAsk = {
  key: string
  label: string
  /** Whose context it has to fit. */
  reader: string
  /** Cuts each part that can grow to the room. */
  errand: (roomBytes: number) => Errand
}

/**
 * A policy cannot know its readers' contexts. A prompt that is too long is refused before it costs
 * anything, so it is sent again shorter, and the node keeps to that size from then on.
 */
export function* attemptToFit(scene: Scene, ask: FittedAsk): Play<Reply> {
  for (let cuts = 0; ; cuts++) {
    const room = scene.roomBytes.get(ask.reader) ?? Math.floor(mostRoomBytes)
    const reply = yield* attempt(scene, {
      key: cuts === 0 ? ask.key : `${ask.key}/cut-${cuts}`,
      label: cuts === 0 ? ask.label : `${ask.label} (shortened)`,
      errand: () => ask.errand(room),
    })
    if (reply.status === 'succeeded' || reply.error.code !== 'context_exceeded') return reply

    const smaller = Math.floor(Math.min(room, bytesOf(ask.errand(room))) / 3)
    if (smaller < leastRoomBytes) return reply
    scene.roomBytes.set(ask.reader, smaller)
  }
}

const bytesOf = (errand: Errand) =>
  Buffer.byteLength(JSON.stringify(errand.to === 'model' ? errand.input : errand))
