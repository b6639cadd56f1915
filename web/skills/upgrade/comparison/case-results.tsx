import { Check, ChevronRight, X } from 'lucide-react'
import type { CaseResult, Comparison } from '../../../../lib/studio/comparisons/schema.ts'
import { Markdown } from '../../../markdown/markdown.tsx'
import { Badge, Usd } from '../../../ui/index.ts'
import { describeAssertion } from '../../cases/describe-assertion.ts'
import { describeSide } from '../describe-side.ts'

const looks = {
  pending: { tone: 'neutral', label: 'Waiting' },
  passed: { tone: 'good', label: 'Passed' },
  failed: { tone: 'danger', label: 'Failed' },
  skipped: { tone: 'neutral', label: 'Not run' },
} as const

const Status = ({ status }: Pick<CaseResult, 'status'>) => (
  <Badge tone={looks[status].tone}>{looks[status].label}</Badge>
)

function Result({ title, result }: { title: string; result: CaseResult }) {
  const { status, output, fault, verdicts, ignored, costUsd } = result
  return (
    <div className="upgrade-part">
      <h4 className="row">
        {title} <Status status={status} />
        {Number(costUsd) > 0 && (
          <span className="muted">
            <Usd amount={costUsd} />
          </span>
        )}
      </h4>
      {fault && <p className="small">{fault}</p>}
      {ignored.length > 0 && (
        <p className="muted small">This version does not take: {ignored.join(', ')}.</p>
      )}
      <ul className="verdicts small">
        {verdicts.map(({ assertion, passed, fault }, index) => (
          // A result never changes, so the index is a sound key.
          <li key={index} data-passed={passed}>
            {passed ? <Check aria-label="Met" /> : <X aria-label="Not met" />}
            <span>
              {describeAssertion(assertion)}. {fault}
            </span>
          </li>
        ))}
      </ul>
      {output && (
        <div className="case-output">
          <Markdown text={output.wholeBytes ? `${output.text}…` : output.text} />
        </div>
      )}
    </div>
  )
}

export function CaseResults({ cases, sides }: Pick<Comparison, 'cases' | 'sides'>) {
  return (
    <div className="boxed-list case-results">
      {cases.map(({ id, name, results: [left, right] }) => (
        <details key={id}>
          <summary>
            <ChevronRight className="fold-mark" />
            <span className="truncate">{name}</span>
            <Status status={left.status} />
            <Status status={right.status} />
          </summary>
          <div className="upgrade-pair">
            <Result title={describeSide(sides[0])} result={left} />
            <Result title={describeSide(sides[1])} result={right} />
          </div>
        </details>
      ))}
    </div>
  )
}
