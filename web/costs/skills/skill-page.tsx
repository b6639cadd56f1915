import '../costs.css'
import '../overview/overview.css'
import './skills.css'
import { List, Sparkles } from 'lucide-react'
import { Link, useParams } from 'wouter'
import { personalSkillsName } from '../../../lib/money/schema.ts'
import type { SkillCostDetail } from '../../../lib/money/skill-costs/schema.ts'
import { useApi } from '../../api/index.ts'
import { ButtonLink, Empty, Loaded, Page, Section } from '../../ui/index.ts'
import { callsHref, hrefOf } from '../address.ts'
import { PeriodPicker } from '../period-picker.tsx'
import { skillLabel } from '../skill-label.ts'
import { periodParams, usePeriod } from '../use-period.ts'
import { useAsWayBack } from '../way-back.ts'
import { SkillBadges } from './cells.tsx'
import { Shares } from './shares.tsx'
import { SkillCharts } from './skill-charts.tsx'
import { SkillFigures } from './skill-figures.tsx'
import { Versions } from './versions.tsx'
import { describeAgents } from './wording.ts'

function Users({ detail: { from, to, skill, users } }: { detail: SkillCostDetail }) {
  const shares = users.map(({ id, name, ...figures }) => ({
    key: id,
    name: <Link href={callsHref({ from, to, skill: skill.name, user: id })}>{name}</Link>,
    ...figures,
  }))
  const headers = { name: 'Person or key', calls: 'Calls' }
  return (
    <Section title="Who uses it">
      <Shares label="Who uses it" headers={headers} color="indigo" shares={shares} />
    </Section>
  )
}

function Detail({ detail, isBusy }: { detail: SkillCostDetail; isBusy: boolean }) {
  if (detail.days.length === 0) {
    return (
      <Empty icon={Sparkles} title="It was not used in this period">
        Choose another period to see its costs.
      </Empty>
    )
  }
  return (
    <div className="skill-costs dims-while-busy" aria-busy={isBusy}>
      <SkillFigures detail={detail} />
      <SkillCharts detail={detail} />
      <Versions skill={detail.skill} />
      <Users detail={detail} />
    </div>
  )
}

function describeSkill({ name, agents }: SkillCostDetail['skill']) {
  if (name === personalSkillsName)
    return 'Everyone’s own skills as one, since their names are private.'
  return agents.length > 0 && `A skill of ${describeAgents(agents)}`
}

export function SkillCostPage() {
  const { name } = useParams<{ name: string }>()
  const period = usePeriod()
  useAsWayBack(skillLabel(name))
  const detail = useApi('GET /api/costs/skills/:skill', {
    params: { skill: name },
    query: period.data?.days ?? {},
    options: { enabled: period.data !== undefined, keepPrevious: true },
  })
  const skill = detail.data?.skill
  const samePeriod = period.data ? periodParams(period.data.choice) : {}

  const description = skill && (
    <>
      {describeSkill(skill)}
      <SkillBadges skill={skill} />
    </>
  )
  const actions = period.data && (
    <>
      <PeriodPicker period={period.data} />
      <ButtonLink icon={List} href={callsHref({ ...samePeriod, skill: name })}>
        Model calls
      </ButtonLink>
    </>
  )
  const back = { href: hrefOf('/costs/skills', samePeriod), label: 'Cost per skill' }
  return (
    <Page title={skillLabel(name)} description={description} actions={actions} back={back}>
      <Loaded query={period}>
        {() => (
          <Loaded query={detail}>
            {(shown) => <Detail detail={shown} isBusy={detail.isPlaceholderData} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  )
}
