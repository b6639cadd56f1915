import { transact, untilUncontended } from '../../aws/index.ts'
import {
  type Actor,
  limits,
  newId,
  RetinueError,
  requireRight,
  type TenantActor,
} from '../../kernel/index.ts'
import { requireEditableSkill, requireSkill } from '../library/access.ts'
import type { LibraryDeps } from '../library/deps.ts'
import { announceSkill } from '../library/head-writes.ts'
import type { SkillHead } from '../library/schema.ts'
import type { Operation } from '../schema.ts'
import { shippedCasesOf } from '../shipped/index.ts'
import { excerptOfInput } from './excerpt-of-input.ts'
import { freezeInput } from './freeze-input.ts'
import { requireCase } from './read-cases.ts'
import type { Case, CaseInput, EditCaseInput } from './schema.ts'
import { countCases, dropCase, eraseCaseFiles, listStoredCases, putCase } from './store.ts'

async function requireKeeper(deps: LibraryDeps, actor: TenantActor, skillId: string) {
  const { head, skill } = await requireSkill(deps, actor, skillId)
  if (head.scope === 'platform') requireRight(actor, 'build')
  else requireEditableSkill(actor, head)
  if (skill.kind !== 'operation') {
    const detail = `${head.name} has no output of its own to check. Only an operation keeps cases.`
    throw new RetinueError('wrong_status', detail)
  }
  return { head, skill, owner: { tenantId: actor.tenantId, skillId } }
}

async function requireOwnCase(deps: LibraryDeps, actor: TenantActor, head: SkillHead, id: string) {
  const example = await requireCase(deps, actor, head, id)
  if (!example.shipped) return example
  const detail = 'This case ships with Retinue and is read-only. Add one of your own.'
  throw new RetinueError('forbidden', detail)
}

/** `madeFor` is the version that has run the input. By default the input must suit the latest. */
export async function addCase(
  deps: LibraryDeps,
  actor: Actor,
  skillId: string,
  { madeFor, ...given }: CaseInput & { madeFor?: Operation },
): Promise<Case> {
  requireRight(actor, 'use')
  const { head, skill, owner } = await requireKeeper(deps, actor, skillId)
  const input = await freezeInput(deps, actor, { ...head, skill: madeFor ?? skill }, given.input)

  const id = newId('case', deps.clock.now())
  const excerpt = excerptOfInput(input)
  const example = { ...given, id, input, excerpt, shipped: false, revision: 1 }
  const count = shippedCasesOf(skillId).length + (await listStoredCases(deps, owner)).length
  const saved =
    count < limits.casesPerSkill &&
    (await transact(
      await putCase(deps, owner, example),
      countCases(deps.table, owner, 1),
      announceSkill(deps, actor, head, { type: 'case.saved' }),
    ))
  if (saved) return example
  const detail = `A skill may have ${limits.casesPerSkill} cases at most. Delete one first.`
  throw new RetinueError('too_large', detail)
}

export async function editCase(
  deps: LibraryDeps,
  actor: Actor,
  { skillId, caseId }: { skillId: string; caseId: string },
  changes: EditCaseInput,
): Promise<Case> {
  requireRight(actor, 'use')
  const { head, skill, owner } = await requireKeeper(deps, actor, skillId)
  const newInput =
    changes.input && (await freezeInput(deps, actor, { ...head, skill }, changes.input))

  return untilUncontended(async () => {
    const before = await requireOwnCase(deps, actor, head, caseId)
    if (changes.revision !== undefined && changes.revision !== before.revision) {
      const detail =
        'Someone else has changed this case. Open it anew, then make your change again.'
      throw new RetinueError('stale_revision', detail)
    }
    const { name = before.name, assertions = before.assertions } = changes
    const input = newInput ?? before.input
    const excerpt = excerptOfInput(input)
    const example = { ...before, name, assertions, input, excerpt, revision: before.revision + 1 }
    const event = announceSkill(deps, actor, head, { type: 'case.saved' })
    return (await transact(await putCase(deps, owner, example), event)) ? example : undefined
  })
}

export async function deleteCase(deps: LibraryDeps, actor: Actor, skillId: string, id: string) {
  requireRight(actor, 'use')
  const { head, owner } = await requireKeeper(deps, actor, skillId)
  const example = await requireOwnCase(deps, actor, head, id)
  // If this is refused, someone else has just deleted it.
  await transact(
    dropCase(deps.table, owner, id),
    countCases(deps.table, owner, -1),
    announceSkill(deps, actor, head, { type: 'case.deleted' }),
  )
  await eraseCaseFiles(deps, owner, id)
  return example
}
