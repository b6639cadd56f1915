import type { Opening } from '../../threads/index.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { outputChecksOf } from './checks-of.ts'
import { redactOutput } from './screen-output.ts'

const notShown = "Under this agent's content policy the report is passed on in its answer."

/** A delegate's report is shown in the thread before any model could judge its topics. */
export function screenReport(snapshot: Snapshot, opening: Opening): Opening {
  const checks = outputChecksOf(snapshot)
  if (!checks || !opening.report) return opening

  const shown = checks.topics.length > 0 ? notShown : redactOutput(snapshot, opening.report.text)
  const text = redactOutput(snapshot, opening.text)
  return { text, shown, report: { ...opening.report, text: shown } }
}
