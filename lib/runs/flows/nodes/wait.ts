import type { NodeOf } from '../../../agents/index.ts'
import { limits } from '../../../kernel/index.ts'
import { NodeFailure } from '../node-failure.ts'
import { type Ask, attempt, outputOf, type Play, type Scene } from '../scene.ts'

const longestMinutes = limits.waitDays * 24 * 60

/** For an errand that waits for someone, so that its time-out can have an edge of its own. */
export function* awaitInTime(scene: Scene, ask: Ask): Play<{ key: string; output: unknown }> {
  const reply = yield* attempt(scene, ask)
  if (reply.status === 'failed' && reply.error.code === 'timed_out') {
    throw new NodeFailure(reply.error, [reply.key], 'timed_out')
  }
  return { key: reply.key, output: outputOf(reply) }
}

export function* playWait(node: NodeOf<'wait'>, scene: Scene): Play<unknown> {
  const { minutes = longestMinutes, signal } = node
  const { progress } = scene
  if (signal) progress.note = `Waiting for the signal “${signal}”`
  const { output } = yield* awaitInTime(scene, {
    key: 'wait',
    label: progress.name,
    errand: () => ({ to: 'wait', wait: { minutes, signal } }),
  })
  if (signal) progress.note = 'Signalled'
  return output
}
