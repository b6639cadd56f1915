import { useMutation } from '@tanstack/react-query'
import type { AgentDetail } from '../../../lib/agents/schema.ts'
import type { SavedScope, SavedSkill, SkillHead } from '../../../lib/skills/library/schema.ts'
import type { OperationInput } from '../../../lib/skills/schema.ts'
import { api, refresh } from '../../api/index.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { toast, toastError } from '../../ui/index.ts'
import { skillReads } from '../skill-reads.ts'

type Draft = { operation: OperationInput; scope: SavedScope; note: string }

function saveVersion({ operation, scope, note }: Draft, base: SkillHead | undefined) {
  if (!base) return api('POST /api/skills', { body: { ...operation, scope, note } })
  const body = { ...operation, note, basedOn: base.latestVersion }
  return api('POST /api/skills/:id/versions', { params: { id: base.id }, body })
}

/** The skill is saved whatever happens here, so a refusal must not lead to saving it again. */
async function pin(saved: SavedSkill, agent: AgentDetail) {
  const { id: skillId, version } = saved
  try {
    await api('PUT /api/agents/:id/pins/:skillId', {
      params: { id: agent.id, skillId },
      body: { version },
    })
    toast(`Version ${version} of ${skillTitle(saved)} is in the draft.`)
  } catch (error) {
    const cause = error instanceof Error ? error.message : ''
    toastError(new Error(`The skill is in the library, but not in the draft. ${cause}`))
  }
}

/** Saves a new skill, or the version after `base`, and pins it to the agent's draft. */
export function useSave(base: SkillHead | undefined, agent: AgentDetail | null) {
  return useMutation({
    async mutationFn(draft: Draft) {
      const saved = await saveVersion(draft, base)
      if (agent) await pin(saved, agent)
      else if (saved.changed) toast(`Version ${saved.version} of ${skillTitle(saved)} is saved.`)
      else toast('Nothing has changed, so no version was made.')
      await refresh(...skillReads)
      return saved
    },
  })
}
