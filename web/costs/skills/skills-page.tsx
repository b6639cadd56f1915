import '../costs.css'
import '../overview/overview.css'
import './skills.css'
import { Sparkles } from 'lucide-react'
import type { SkillCostReport } from '../../../lib/money/skill-costs/schema.ts'
import { useApi } from '../../api/index.ts'
import { countOf, Empty, Loaded, Page, Usd } from '../../ui/index.ts'
import { GuidanceTable } from '../guidance/guidance-table.tsx'
import { Figure } from '../overview/figures.tsx'
import { PeriodPicker } from '../period-picker.tsx'
import { describePeriod } from '../periods.ts'
import { type ShownPeriod, usePeriod } from '../use-period.ts'
import { useAsWayBack } from '../way-back.ts'
import { NoSkill } from './no-skill.tsx'
import { SkillsTable } from './skills-table.tsx'
import { describeShare } from './wording.ts'

function Totals({ report }: { report: SkillCostReport }) {
  const { totalUsd, skillsUsd, noSkillUsd, skills } = report
  const calls = skills.reduce((total, skill) => total + skill.calls, 0)
  const share = Number(totalUsd) > 0 ? Number(noSkillUsd) / Number(totalUsd) : 0
  return (
    <div className="overview-figures">
      <Figure title="Total" amount={<Usd amount={totalUsd} />}>
        {describePeriod(report)}
      </Figure>
      <Figure title="Skills" amount={<Usd amount={skillsUsd} />}>
        {countOf(calls, 'call')} of {countOf(skills.length, 'skill')}
      </Figure>
      <Figure title="No skill" amount={<Usd amount={noSkillUsd} />}>
        {describeShare(share)} of the total
      </Figure>
    </div>
  )
}

function Skills({ period }: { period: ShownPeriod }) {
  const report = useApi('GET /api/costs/skills', {
    query: period.days,
    options: { keepPrevious: true },
  })
  return (
    <Loaded query={report}>
      {(shown) => (
        <div className="skill-costs dims-while-busy" aria-busy={report.isPlaceholderData}>
          <Totals report={shown} />
          {shown.skills.length > 0 ? (
            <SkillsTable report={shown} period={period} />
          ) : (
            shown.guidance.length === 0 && (
              <Empty icon={Sparkles} title="No skill was used in this period">
                A skill appears here as soon as one of its calls has ended.
              </Empty>
            )
          )}
          <NoSkill days={period.days} />
          <GuidanceTable report={shown} period={period} />
        </div>
      )}
    </Loaded>
  )
}

export function SkillCostsPage() {
  const period = usePeriod()
  useAsWayBack('Cost per skill')
  return (
    <Page
      title="Cost per skill"
      description="Each cost belongs to one skill or to none, so this page adds up to the total."
      actions={period.data && <PeriodPicker period={period.data} />}
    >
      <Loaded query={period}>{(shown) => <Skills period={shown} />}</Loaded>
    </Page>
  )
}
