import type { NodeOf } from '../../../agents/index.ts'
import { clip } from '../../../kernel/index.ts'
import { attemptToFit } from '../attempt-to-fit.ts'
import { fillRequired } from '../mapping.ts'
import { NodeFailure } from '../node-failure.ts'
import { message, say } from '../prompts/index.ts'
import { agentOf, attempt, endWith, type Play, type Scene, together } from '../scene.ts'
import { type Entry, remark, showTranscript } from '../transcript.ts'

type Panel = NodeOf<'panel'>
type Turn = { agentId: string; round: number; lastRound: Entry[] }

function* answer(node: Panel, scene: Scene, { agentId, round, lastRound }: Turn): Play<Entry> {
  const { name } = agentOf(scene, agentId)
  const key = `round-${round}/${agentId}`
  const label = node.rounds === 1 ? name : `${name}, round ${round}`
  const question = () => fillRequired(node.question, scene.values)
  const debate = (room: number) =>
    message('debate', {
      name,
      round,
      rounds: node.rounds,
      question: clip(question(), room),
      answers: showTranscript(lastRound, room),
    })

  const reply = yield* round === 1
    ? attempt(scene, { key, label, errand: () => say(agentId, question()) })
    : attemptToFit(scene, {
        key,
        label,
        reader: agentId,
        errand: (room) => say(agentId, debate(room)),
      })
  return remark(scene, { from: label, reply })
}

/** A round goes on without those who fail, unless that leaves nobody. */
function requireAnAnswer(round: Entry[]) {
  const failures = round.flatMap(({ reply }) => (reply.status === 'succeeded' ? [] : reply))
  if (!failures[0] || failures.length < round.length) return
  const { code, detail } = failures[0].error
  const keys = failures.map(({ key }) => key)
  throw new NodeFailure({ code, detail: `Nobody on the panel could answer. ${detail}` }, keys)
}

export function* playPanel(node: Panel, scene: Scene): Play<unknown> {
  const { agentIds, moderatorId, rounds } = node
  const { progress } = scene
  const entries: Entry[] = []

  for (let round = 1; round <= rounds; round++) {
    progress.note = `Round ${round} of ${rounds}`
    const lastRound = entries.slice(-agentIds.length)
    const answers = yield* together(
      agentIds.map((agentId) => answer(node, scene, { agentId, round, lastRound })),
    )
    requireAnAnswer(answers)
    entries.push(...answers)
  }

  const moderate = (room: number) =>
    message('moderate', {
      question: clip(fillRequired(node.question, scene.values), room),
      answers: showTranscript(entries, room),
    })
  progress.note = 'Concluding'
  const conclusion = yield* attemptToFit(scene, {
    key: 'conclude',
    label: `${agentOf(scene, moderatorId).name}, conclusion`,
    reader: moderatorId,
    errand: (room) => say(moderatorId, moderate(room)),
  })
  const answered = entries.filter(({ reply }) => reply.status === 'succeeded')
  progress.note = `Concluded from ${answered.length} of ${entries.length} answers`
  return endWith(scene, conclusion)
}
