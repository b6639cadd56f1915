import './detail.css'
import { Compass, Lock } from 'lucide-react'
import { useParams } from 'wouter'
import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import { hasCode, useApi } from '../../api/index.ts'
import { DeadEnd } from '../../app/dead-ends.tsx'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { useAddress } from '../../costs/address.ts'
import { ButtonLink, Loaded, Notice, Page } from '../../ui/index.ts'
import { SkillActions } from './skill-actions.tsx'
import { SkillStanding } from './skill-standing.tsx'
import { SkillTabs } from './skill-tabs.tsx'

function SkillView({ detail }: { detail: SkillDetail }) {
  const { skill, latestVersion } = detail
  const { hrefWith } = useAddress()
  const showLatest = (
    <ButtonLink size="small" href={hrefWith({ version: undefined })}>
      Show the latest
    </ButtonLink>
  )
  return (
    <Page
      title={skillTitle(skill)}
      description={skill.description}
      actions={<SkillActions detail={detail} />}
      back={{ href: '/skills', label: 'Skills' }}
    >
      <SkillStanding detail={detail} />
      {skill.version < latestVersion && (
        <Notice action={showLatest}>
          This is version {skill.version}. The latest is version {latestVersion}.
        </Notice>
      )}
      {detail.offered && !detail.mayEdit && (
        <Notice tone="accent">
          Its owner has offered this personal skill to the organisation.
        </Notice>
      )}
      <SkillTabs detail={detail} />
    </Page>
  )
}

function SkillOf({ id }: { id: string }) {
  const { version } = useAddress().params
  const skill = useApi('GET /api/skills/:id', {
    params: { id },
    query: { version },
    options: { keepPrevious: true },
  })
  const seeAll = <ButtonLink href="/skills">See all skills</ButtonLink>
  if (hasCode(skill.error, 'forbidden')) {
    return (
      <DeadEnd icon={Lock} title="Only builders can read this skill" action={seeAll}>
        If one of your agents offers it, you can still use it in a chat.
      </DeadEnd>
    )
  }
  if (hasCode(skill.error, 'not_found') && version) {
    const showLatest = <ButtonLink href={`/skills/${id}`}>Show the latest</ButtonLink>
    return (
      <DeadEnd icon={Compass} title="There is no such version" action={showLatest}>
        Check the address for a typing mistake.
      </DeadEnd>
    )
  }
  if (hasCode(skill.error, 'not_found')) {
    return (
      <DeadEnd icon={Compass} title="There is no such skill" action={seeAll}>
        It may have been deleted, or be someone’s personal skill.
      </DeadEnd>
    )
  }
  return <Loaded query={skill}>{(detail) => <SkillView detail={detail} />}</Loaded>
}

export function SkillPage() {
  const { id } = useParams<{ id: string }>()
  return <SkillOf key={id} id={id} />
}
