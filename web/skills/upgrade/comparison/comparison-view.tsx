import type { Comparison, SideResult } from '../../../../lib/studio/comparisons/schema.ts'
import type { Upgrade } from '../../../../lib/studio/upgrades/schema.ts'
import { useApi } from '../../../api/index.ts'
import { Loaded, Time, Usd } from '../../../ui/index.ts'
import { describeSide } from '../describe-side.ts'
import { CaseResults } from './case-results.tsx'
import { isUnderWay, Progress, Stopped } from './progress.tsx'
import { Verdict } from './verdict.tsx'

const pollMs = 1000

function Score({ side, caseCount }: { side: SideResult; caseCount: number }) {
  return (
    <div className="card comparison-score">
      <h3 className="muted small">{describeSide(side)}</h3>
      <strong>
        {side.passed} of {caseCount} passed
      </strong>
      <p className="muted small">
        {side.costPerCallUsd === null ? (
          'No cost to show'
        ) : (
          <>
            <Usd amount={side.costPerCallUsd} /> per call
          </>
        )}
      </p>
    </div>
  )
}

function Standing({ upgrade, comparison }: { upgrade: Upgrade; comparison: Comparison }) {
  if (isUnderWay(comparison)) return <Progress comparison={comparison} />
  if (comparison.status !== 'succeeded') return <Stopped comparison={comparison} />
  return <Verdict upgrade={upgrade} comparison={comparison} />
}

export function ComparisonView({ upgrade, id }: { upgrade: Upgrade; id: string }) {
  const query = useApi('GET /api/skills/:id/comparisons/:comparisonId', {
    params: { id: upgrade.head.id, comparisonId: id },
    options: {
      refetchInterval: ({ state: { data } }) => (data && isUnderWay(data) ? pollMs : false),
    },
  })
  return (
    <Loaded query={query}>
      {(comparison) => (
        <>
          <Standing upgrade={upgrade} comparison={comparison} />
          <div className="comparison-scores">
            <Score side={comparison.sides[0]} caseCount={comparison.caseCount} />
            <Score side={comparison.sides[1]} caseCount={comparison.caseCount} />
          </div>
          <CaseResults cases={comparison.cases} sides={comparison.sides} />
          <p className="muted small">
            Started <Time at={comparison.createdAt} />, on the cases as they were then. It has cost{' '}
            <Usd amount={comparison.costUsd} />.
          </p>
        </>
      )}
    </Loaded>
  )
}
