import { formatUsd, parseUsd, sum } from '../../money/index.ts'
import { cutTo, type EndedTrial } from '../../runs/index.ts'
import { type Assertion, checkAssertions, showOutput } from '../../skills/index.ts'
import type { CaseResult, Side, SideResult } from './schema.ts'

const mostOutputBytes = 16 * 1024

type Judged = Omit<CaseResult, 'ignored'>

/** These say nothing of the version or its model. */
const notItsFault = ['budget_exceeded', 'cancelled']

export function judgeTrial(
  trial: EndedTrial | undefined,
  assertions: Assertion[],
  isOver: boolean,
): Judged {
  const blank = { output: null, fault: null, verdicts: [], costUsd: trial?.costUsd ?? '0' }
  if (!trial) return { ...blank, status: isOver ? 'skipped' : 'pending' }

  const { outcome } = trial
  if (outcome.status !== 'succeeded') {
    const { code, detail } = outcome.error
    return { ...blank, status: notItsFault.includes(code) ? 'skipped' : 'failed', fault: detail }
  }
  const verdicts = checkAssertions(outcome.output, assertions)
  const fault = outcome.truncated ? "It stopped at the model's output cap." : null
  const hasPassed = !fault && verdicts.every(({ passed }) => passed)
  const output = cutTo(mostOutputBytes, showOutput(outcome.output))
  return { ...blank, status: hasPassed ? 'passed' : 'failed', output, fault, verdicts }
}

export function sumUpSide(side: Side, results: Judged[]): SideResult {
  const passed = results.filter(({ status }) => status === 'passed')
  const failed = results.filter(({ status }) => status === 'failed')
  // A case that was refused before any work would only drag the mean to zero.
  const worked = [...passed, ...failed].filter(({ output, costUsd }) => output || Number(costUsd))
  const total = sum(worked.map(({ costUsd }) => parseUsd(costUsd)))
  const costPerCallUsd = worked.length > 0 ? formatUsd(total / BigInt(worked.length)) : null
  return { ...side, passed: passed.length, failed: failed.length, costPerCallUsd }
}

/** Of two that cost the same it is the first, so that nothing changes without a reason. */
export function cheapestPassing(sides: SideResult[], caseCount: number): number | null {
  const [cheapest] = sides
    .filter(({ passed }) => passed === caseCount)
    .toSorted((a, b) => Number(a.costPerCallUsd) - Number(b.costPerCallUsd))
  return cheapest ? sides.indexOf(cheapest) : null
}
