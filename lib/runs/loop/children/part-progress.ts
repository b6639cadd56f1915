import { callsOf, outcomesOf } from '../../records/calls.ts'
import { inputOf } from '../../records/task.ts'
import type { Journal } from '../journal.ts'

/** Says how far the work on a long document has come, if that is what the run does. */
export function emitPartProgress(journal: Journal): void {
  const count = inputOf(journal.steps)?.parts?.hashes.length
  if (!count) return
  const keys = [...outcomesOf(callsOf(journal.steps)).keys()]
  const done = keys.filter((key) => key.startsWith('part/')).length
  const value =
    done < count ? `Read ${done} of ${count} parts` : `Merging the results of ${count} parts`
  journal.emit({ type: 'CUSTOM', name: 'progress', value })
}
