import type { KeyedErrand } from '../flows/scene.ts'
import { describeOutcome, type Outcome, type Parts } from '../records/step.ts'
import { frameBytes } from './part-prompts.ts'

type Success = Extract<Outcome, { status: 'succeeded' }>

/** The result for the parts from `first` to `last`. */
type Result = { first: number; last: number; outcome: Success }

export type PartsState =
  /** Those of the round that have no outcome, whether they have begun or not. */
  | { errands: KeyedErrand[] }
  | { result: Success }
  /** `results` are all that the failed round was to merge. */
  | {
      failures: { key: string; label: string; outcome: Exclude<Outcome, Success> }[]
      results: Success[]
    }
  | { unmergeable: Success[] }

type Job = Pick<Result, 'first' | 'last'> & ({ ask: KeyedErrand } | { outcome: Success })

/** Neighbours, as many at a time as one call has room for. */
function groupsOf(results: Result[], roomBytes: number): Result[][] {
  const groups: Result[][] = []
  let left = 0
  for (const result of results) {
    const bytes = Buffer.byteLength(describeOutcome(result.outcome)) + frameBytes
    if (bytes > left) {
      groups.push([])
      left = roomBytes
    }
    groups.at(-1)?.push(result)
    left -= bytes
  }
  return groups
}

function toMerge(group: Result[]): Job {
  if (group[0] && group.length === 1) return group[0]
  const span = { first: group[0]?.first ?? 0, last: group.at(-1)?.last ?? 0 }
  const results = group.map(({ outcome }) => describeOutcome(outcome))
  const label = `Merge of parts ${span.first} to ${span.last}`
  const key = `merge/${span.first}-${span.last}`
  return { ...span, ask: { key, label, errand: { to: 'merge', results } } }
}

function toPart(hash: string, index: number, { length }: string[]): Job {
  const number = index + 1
  const label = `Part ${number} of ${length}`
  return {
    first: number,
    last: number,
    ask: { key: `part/${number}`, label, errand: { to: 'part', hash } },
  }
}

/** Where the work on a long document stands follows from the outcomes of its errands alone. */
export function playParts(
  { hashes, roomBytes }: Parts,
  outcomes: Map<string, Outcome>,
): PartsState {
  let jobs = hashes.map(toPart)
  let merging: Success[] = []
  for (;;) {
    const asks = jobs.flatMap((job) => ('ask' in job ? job.ask : []))
    const failures = asks.flatMap(({ key, label }) => {
      const outcome = outcomes.get(key)
      return outcome && outcome.status !== 'succeeded' ? { key, label, outcome } : []
    })
    if (failures.length > 0) return { failures, results: merging }
    const errands = asks.filter(({ key }) => !outcomes.has(key))
    if (errands.length > 0) return { errands }

    const results = jobs.flatMap(({ first, last, ...job }) => {
      const outcome = 'ask' in job ? outcomes.get(job.ask.key) : job.outcome
      return outcome?.status === 'succeeded' ? { first, last, outcome } : []
    })
    if (results[0] && results.length === 1) return { result: results[0].outcome }

    merging = results.map(({ outcome }) => outcome)
    jobs = groupsOf(results, roomBytes).map(toMerge)
    if (jobs.length === results.length) return { unmergeable: merging }
  }
}
