import type { DescribedDelegate } from '../../agents/index.ts'
import type { Errand } from '../errand.ts'
import type { Outcome } from '../records/step.ts'
import { haltsFlow, NodeFailure } from './node-failure.ts'
import type { NodeProgress } from './schema.ts'

/** The same errand has the same key in every replay. Keys start with `<node id>/`. */
export type KeyedErrand = { key: string; label: string; errand: Errand }

/**
 * A policy reads as if it waited for each errand. In fact it runs through the outcomes that are
 * known, yields the errands that it lacks, and is never resumed: the next replay starts afresh.
 */
export type Play<Result> = Generator<KeyedErrand[], Result, never>

export type FlowAgent = Pick<
  DescribedDelegate,
  'agentId' | 'slug' | 'name' | 'description' | 'inputs' | 'namedSkills'
>

/** What one node plays with. */
export type Scene = {
  /** Its policy keeps the note, the plan and the remarks up to date. */
  progress: NodeProgress
  /** The node's named inputs that have a value. */
  values: Map<string, unknown>
  agents: Map<string, FlowAgent>
  outcomes: Map<string, Outcome>
  /** How much text each agent, or the flow's model, has been found to have room for. */
  roomBytes: Map<string, number>
  /** The node's output stopped at a model's output cap. */
  isTruncated?: boolean
}

/** The errand is built only while it has no outcome, which keeps replays cheap. */
export type Ask = { key: string; label: string; errand: () => Errand }

export type Reply = Outcome & { key: string }

export function agentOf({ agents }: Scene, agentId: string): FlowAgent {
  const agent = agents.get(agentId)
  if (agent) return agent
  const detail = `This version knows no agent ${agentId}. Deploy the flow again.`
  throw new NodeFailure({ code: 'not_found', detail })
}

/** The errand's outcome, for a policy that can carry on if it has failed. */
export function* attempt(scene: Scene, ask: Ask): Play<Reply> {
  const key = `${scene.progress.id}/${ask.key}`
  const outcome = scene.outcomes.get(key)
  if (!outcome) return yield [{ key, label: ask.label, errand: ask.errand() }]
  if (outcome.status !== 'succeeded' && haltsFlow(outcome.error)) {
    throw new NodeFailure(outcome.error, [key])
  }
  return { ...outcome, key }
}

/** The output of an errand that the node cannot do without. */
export function outputOf(reply: Reply): unknown {
  if (reply.status !== 'succeeded') throw new NodeFailure(reply.error, [reply.key])
  return reply.output
}

/** The output of the errand that the node ends with. */
export function endWith(scene: Scene, reply: Reply): unknown {
  if (reply.status === 'succeeded' && reply.truncated) {
    scene.isTruncated = true
    scene.progress.note = "Stopped at the model's output cap"
  }
  return outputOf(reply)
}

/** Plays several at once. If some fail, a retry takes up all of those. */
export function* together<Result>(plays: Play<Result>[]): Play<Result[]> {
  const results: Result[] = []
  const errands: KeyedErrand[] = []
  const failures: NodeFailure[] = []
  for (const play of plays) {
    try {
      const step = play.next()
      if (step.done) results.push(step.value)
      else errands.push(...step.value)
    } catch (error) {
      if (!(error instanceof NodeFailure)) throw error
      failures.push(error)
    }
  }

  const keys = failures.flatMap((failure) => failure.keys)
  if (failures[0]) throw new NodeFailure(failures[0].error, keys)
  return errands.length > 0 ? yield errands : results
}
