import { useMutation } from '@tanstack/react-query'
import type { AgentDetail } from '../../../lib/agents/schema.ts'
import type { SavedScope, SavedSkill, SkillHead } from '../../../lib/skills/library/schema.ts'
import type { OperationInput } from '../../../lib/skills/schema.ts'
import { api, refresh } from '../../api/index.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { toast, toastError } from '../../ui/index.ts'
import { skillReads } from '../skill-reads.ts'

type Draft = {
  operation: OperationInput
  scope: SavedScope
  note: string
  /** The test to keep as a case. A new skill had nowhere to keep one until now. */
  caseRunId?: string
}

function saveVersion({ operation, scope, note }: Draft, base: SkillHead | undefined) {
  if (!base) return api('POST /api/skills', { body: { ...operation, scope, note } })
  const body = { ...operation, note, basedOn: base.latestVersion }
  return api('POST /api/skills/:id/versions', { params: { id: base.id }, body })
}

const pin = ({ id: skillId, version }: SavedSkill, agent: AgentDetail) =>
  api('PUT /api/agents/:id/pins/:skillId', { params: { id: agent.id, skillId }, body: { version } })

async function keepCase({ id }: SavedSkill, runId: string) {
  const draft = await api('GET /api/runs/:id/case', {
    params: { id: runId },
    query: { skillId: id },
  })
  const body = { name: 'First test', runId, assertions: draft.assertions }
  await api('POST /api/skills/:id/cases', { params: { id }, body })
}

function describeSaved(saved: SavedSkill, agent: AgentDetail | null) {
  const version = `Version ${saved.version} of ${skillTitle(saved)}`
  if (agent) return `${version} is in the draft.`
  if (!saved.changed) return 'Nothing has changed, so no version was made.'
  // The editor has shown the other warnings, but cannot see all the names that the server can.
  const ofName = saved.warnings.filter(({ field }) => field === 'name')
  return [`${version} is saved.`, ...ofName.map(({ message }) => message)].join(' ')
}

/** Saves a new skill, or the version after `base`, and pins it to the agent's draft. */
export function useSave(base: SkillHead | undefined, agent: AgentDetail | null) {
  return useMutation({
    async mutationFn(draft: Draft) {
      const saved = await saveVersion(draft, base)

      // The skill is saved whatever happens now, so a refusal must not lead to saving it again.
      const failures: string[] = []
      const noting = (lack: string) => (error: Error) =>
        failures.push(`The skill is saved, but ${lack}. ${error.message}`)
      if (agent) await pin(saved, agent).catch(noting('it is not in the draft'))
      if (draft.caseRunId) await keepCase(saved, draft.caseRunId).catch(noting('its case is not'))

      await refresh(...skillReads)
      if (failures.length > 0) toastError(new Error(failures.join(' ')))
      else toast(describeSaved(saved, agent))
      return saved
    },
  })
}
