import { Link } from 'wouter'
import type { GuidanceCosts } from '../../../lib/money/guidance-costs/schema.ts'
import type { SkillCostReport } from '../../../lib/money/skill-costs/schema.ts'
import { type Column, formatUsd, Section, Table } from '../../ui/index.ts'
import { hrefOf } from '../address.ts'
import { describeAgents } from '../skills/wording.ts'
import { periodParams, type ShownPeriod } from '../use-period.ts'
import { figureColumns } from './columns.tsx'

export function GuidanceTable({
  report,
  period,
}: {
  report: SkillCostReport
  period: ShownPeriod
}) {
  if (report.guidance.length === 0) return null

  const named: Column<GuidanceCosts> = {
    header: 'Guidance',
    cell: ({ name, title, agents }) => (
      <>
        <Link href={hrefOf(`/costs/skills/guidance/${name}`, periodParams(period.choice))}>
          {title}
        </Link>
        <div className="muted small">{describeAgents(agents)}</div>
      </>
    ),
  }
  return (
    <Section
      title="Guidance"
      description={`It took ${formatUsd(report.guidanceUsd)} of what prompts cost. That is part of the total, and is not added to it.`}
    >
      <div className="skills-table">
        <Table<GuidanceCosts>
          label="Guidance"
          columns={[named, ...figureColumns]}
          rows={report.guidance}
          rowKey={({ name }) => name}
        />
      </div>
    </Section>
  )
}
