import { Link } from 'wouter'
import type { ComparisonSummary } from '../../../lib/studio/comparisons/schema.ts'
import { usePaged } from '../../api/index.ts'
import { hrefOf } from '../../costs/address.ts'
import { countOf, Loaded, LoadMore, Section, Time } from '../../ui/index.ts'
import { describeSide } from '../upgrade/describe-side.ts'

const hrefTo = (skillId: string, { id, sides: [left, right] }: ComparisonSummary) =>
  hrefOf(`/skills/${skillId}/upgrade`, {
    ...{ from: String(left.version), fromModel: left.model },
    ...{ to: String(right.version), toModel: right.model },
    comparison: id,
  })

export function ComparisonList({ skillId }: { skillId: string }) {
  const comparisons = usePaged('GET /api/skills/:id/comparisons', { params: { id: skillId } })
  if (comparisons.data?.length === 0) return null
  return (
    <Section title="Comparisons" description="Each run of the cases is kept, with its outputs.">
      <div>
        <Loaded query={comparisons}>
          {(all) => (
            <ul className="boxed-list">
              {all.map((comparison) => (
                <li key={comparison.id} className="skill-row">
                  <Link href={hrefTo(skillId, comparison)}>
                    {comparison.sides.map(describeSide).join(' · ')}
                  </Link>
                  <span className="muted small">{countOf(comparison.caseCount, 'case')}</span>
                  <Time at={comparison.createdAt} />
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <LoadMore query={comparisons} label="Show older" />
      </div>
    </Section>
  )
}
