import type { NodeOf } from '../../../agents/index.ts'
import { clip } from '../../../kernel/index.ts'
import { attemptToFit } from '../attempt-to-fit.ts'
import { asText, fillRequired } from '../mapping.ts'
import { message, say } from '../prompts/index.ts'
import { agentOf, attempt, endWith, outputOf, type Play, type Scene } from '../scene.ts'
import { type Entry, remark, showTranscript } from '../transcript.ts'

/** Each reply is fed back as the next message. Each turn is a run, so it is told of the others. */
export function* playConversation(node: NodeOf<'conversation'>, scene: Scene): Play<unknown> {
  const { agentId, turns } = node
  const { name } = agentOf(scene, agentId)
  const opening = () => fillRequired(node.opening, scene.values)
  const earlier: Entry[] = []

  scene.progress.note = `Turn 1 of ${turns}`
  let reply = yield* attempt(scene, {
    key: 'turn-1',
    label: `${name}, turn 1`,
    errand: () => say(agentId, opening()),
  })

  for (let turn = 2; turn <= turns; turn++) {
    const output = outputOf(reply)
    const last = remark(scene, { from: `${name}, turn ${turn - 1}`, reply })
    const write = (room: number) =>
      message('nextTurn', {
        turn,
        turns,
        opening: clip(opening(), room),
        earlier: showTranscript(earlier, room),
        message: clip(asText(output), room),
      })
    scene.progress.note = `Turn ${turn} of ${turns}`
    reply = yield* attemptToFit(scene, {
      key: `turn-${turn}`,
      label: `${name}, turn ${turn}`,
      reader: agentId,
      errand: (room) => say(agentId, write(room)),
    })
    earlier.push(last)
  }
  remark(scene, { from: `${name}, turn ${turns}`, reply })
  return endWith(scene, reply)
}
