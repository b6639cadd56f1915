import { isDeepStrictEqual } from 'node:util'
import type { Actor } from '../../kernel/index.ts'
import type { OperationInput, Skill } from '../schema.ts'
import { requireSkill, usualScopeFor } from './access.ts'
import type { SavingDeps } from './deps.ts'
import { type SkillContent, saveSkill } from './save-skill.ts'
import type { AddVersionInput, CreateSkillInput } from './schema.ts'

/** A copy of a shipped operation has fields that no editor shows. Each stays while it still fits. */
export function operationAfter(before: Skill | undefined, input: OperationInput): SkillContent {
  if (before?.kind !== 'operation') return { ...input, kind: 'operation' }

  const keeps = (field: keyof OperationInput) => isDeepStrictEqual(before[field], input[field])
  const doesTheSame = keeps('parameters') && keeps('template') && keeps('output')
  return {
    ...input,
    kind: 'operation',
    suits: before.suits,
    wantsWebSearch: before.wantsWebSearch,
    sample: keeps('parameters') ? before.sample : undefined,
    code: doesTheSame ? before.code : undefined,
  }
}

const runsCode = (skill: Skill) => skill.kind === 'operation' && skill.code !== undefined

export function createOperation(
  deps: SavingDeps,
  actor: Actor,
  { scope = usualScopeFor(actor), note, ...input }: CreateSkillInput,
) {
  return saveSkill(deps, actor, { scope, note, content: operationAfter(undefined, input) })
}

export async function addOperationVersion(
  deps: SavingDeps,
  actor: Actor,
  skillId: string,
  { note, basedOn, ...input }: AddVersionInput,
) {
  const { skill } = await requireSkill(deps, actor, skillId)
  const content = operationAfter(skill, input)
  const change = { skillId, scope: usualScopeFor(actor), content, note, basedOn }
  const saved = await saveSkill(deps, actor, change)
  if (!runsCode(skill) || runsCode(saved.skill)) return saved

  const message =
    'Code did this work, exactly and at no cost. With another prompt, parameters or output, a model does it, at its price.'
  return { ...saved, warnings: [...saved.warnings, { field: 'template', message }] }
}
