import { type Actor, invalidInput, requireRight } from '../../kernel/index.ts'
import { type RunDeps, readOperationRun, unsavedSkillId } from '../../runs/index.ts'
import {
  type AddCaseInput,
  addCase,
  excerptOfInput,
  findHeads,
  mayKeepCases,
  suggestAssertions,
} from '../../skills/index.ts'
import type { CaseDraft, CaseDraftQuery } from './schema.ts'

export async function draftCase(
  deps: RunDeps,
  actor: Actor,
  runId: string,
  query: CaseDraftQuery,
): Promise<CaseDraft> {
  requireRight(actor, 'use')
  const { skill, input, prompt, output } = await readOperationRun(deps, actor, runId)
  const skillId = skill.id === unsavedSkillId ? query.skillId : skill.id
  const [record] = skillId ? await findHeads(deps, actor.tenantId, [skillId]) : []
  const mayKeep = record && !record.deleted && mayKeepCases(actor, record.head)
  return {
    skill: mayKeep ? record.head : null,
    output: skill.output,
    excerpt: excerptOfInput(input),
    assertions: suggestAssertions(output, prompt),
  }
}

/** Adds a case with the input that is given, or with that of one of the actor's own runs. */
export async function saveCase(deps: RunDeps, actor: Actor, skillId: string, given: AddCaseInput) {
  const { runId, name, assertions, input = {} } = given
  if (!runId) return addCase(deps, actor, skillId, { name, assertions, input })

  const run = await readOperationRun(deps, actor, runId)
  if (run.skill.id !== skillId && run.skill.id !== unsavedSkillId) {
    const message = `That is a run of another skill, ${run.skill.name}. Save it as a case there.`
    throw invalidInput([{ field: 'runId', message }])
  }
  return addCase(deps, actor, skillId, { name, assertions, input: run.input, madeFor: run.skill })
}
