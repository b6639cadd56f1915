import { Redirect, useParams } from 'wouter'
import type { AgentDetail } from '../../../lib/agents/schema.ts'
import type { SkillDetail } from '../../../lib/skills/library/schema.ts'
import { useApi } from '../../api/index.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { Loaded, Notice, Page } from '../../ui/index.ts'
import { EditGuidance } from '../guidance/editor/guidance-editor.tsx'
import { EditPackage } from '../packages/editor/package-editor.tsx'
import { agentPathOf, useErrand } from './errand.ts'
import { SkillEditor } from './skill-editor.tsx'

function EditSkill({ detail, agent }: { detail: SkillDetail; agent: AgentDetail | null }) {
  const { id, skill, scope, latestVersion } = detail
  const own = { href: `/skills/${id}`, label: skillTitle(detail) }
  if (!detail.mayEdit || scope === 'platform') return <Redirect to={own.href} replace />
  if (skill.kind === 'guidance') return <EditGuidance skill={skill} />
  if (skill.kind === 'package') return <EditPackage skill={skill} />

  const pinned = agent?.skills.find((pin) => pin.id === id)?.version ?? latestVersion
  return (
    <Page
      title={`Edit ${own.label}`}
      description={`You are starting from version ${latestVersion}, which stays as it is.`}
      back={agent ? { href: agentPathOf(agent), label: agent.name } : own}
    >
      {pinned < latestVersion && (
        <Notice tone="warning">
          {agent?.name} is on version {pinned}. Saving also brings it all that has changed since.
        </Notice>
      )}
      <SkillEditor start={skill} scope={scope} base={detail} agent={agent} />
    </Page>
  )
}

export function EditSkillPage() {
  const { id } = useParams<{ id: string }>()
  const errand = useErrand()
  // Never reread in the background: the version that a save is based on must be the one that was seen.
  const skill = useApi('GET /api/skills/:id', {
    params: { id },
    options: { staleTime: Number.POSITIVE_INFINITY, gcTime: 0 },
  })
  return (
    <Loaded query={skill}>
      {(detail) => (
        <Loaded query={errand}>
          {(agent) => <EditSkill key={id} detail={detail} agent={agent} />}
        </Loaded>
      )}
    </Loaded>
  )
}
