import type { ReactNode } from 'react'
import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import { useSession } from '../../app/session.ts'
import { useAddress } from '../../costs/address.ts'
import { Tabs } from '../../ui/index.ts'
import { CasesSection } from '../cases/cases-section.tsx'
import { useTrial } from '../trial/use-trial.ts'
import { VersionsSection } from '../versions/versions-section.tsx'
import { PersonalSection } from './personal-section.tsx'
import { SkillBody } from './skill-body.tsx'
import { TrySection } from './try-section.tsx'
import { UsersSection } from './users-section.tsx'

/** `id` is the tab's name in the address. A tab without content is not shown. */
type Tab = { id?: string; label: string; content: ReactNode }

function Overview({ detail }: { detail: SkillDetail }) {
  const isBuilder = useSession().rights.includes('build')
  const isPersonal = detail.scope === 'user'
  return (
    <div className="form-sections skill-sections">
      {isPersonal && detail.mayEdit && <PersonalSection detail={detail} />}
      <SkillBody detail={detail} />
      {!isPersonal && isBuilder && <UsersSection skill={detail} />}
    </div>
  )
}

export function SkillTabs({ detail }: { detail: SkillDetail }) {
  const { skill } = detail
  const { params, hrefWith } = useAddress()
  const trial = useTrial()

  const all: Tab[] = [
    { label: 'Overview', content: <Overview detail={detail} /> },
    {
      id: 'try',
      label: 'Try it',
      content: <TrySection skill={skill} trial={trial} />,
    },
    {
      id: 'cases',
      label: 'Cases',
      content: skill.kind === 'operation' && <CasesSection skillId={skill.id} />,
    },
    { id: 'versions', label: 'Versions', content: <VersionsSection skillId={skill.id} /> },
  ]
  const shown = all.filter(({ content }) => content)
  const current = shown.find(({ id }) => id === params.tab) ?? shown[0]
  const tabs = shown.map((tab) => ({
    label: tab.label,
    href: hrefWith({ tab: tab.id }),
    isCurrent: tab === current,
  }))

  return (
    <>
      <Tabs label="Skill" tabs={tabs} />
      {current?.content}
    </>
  )
}
