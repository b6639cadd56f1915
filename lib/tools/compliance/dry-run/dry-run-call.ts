import { type Actor, invalidInput, requireRight } from '../../../kernel/index.ts'
import type { StoreDeps } from '../../registry/store.ts'
import type { Rule } from '../rules/schema.ts'
import { readRules } from '../rules/store.ts'
import { verdictOf, weighRules } from '../rules/weigh-rules.ts'
import { readKnownTools } from './describe-coverage.ts'
import type { DryRun, DryRunInput } from './schema.ts'

/** It sorts after every saved rule's, as the newest rule's would. */
const unsavedId = 'unsaved'

function withDraft(rules: Rule[], draft: DryRunInput['draft']): Rule[] {
  if (!draft) return rules
  const { id = unsavedId } = draft
  return [...rules.filter((rule) => rule.id !== id), { ...draft, id, revision: 0, updatedAt: '' }]
}

/** The verdict that a real call would get, with the part that each rule had in it. */
export async function dryRunCall(
  deps: StoreDeps,
  actor: Actor,
  input: DryRunInput,
): Promise<DryRun> {
  requireRight(actor, 'manage')
  const [rules, groups] = await Promise.all([
    readRules(deps.table, actor.tenantId),
    readKnownTools(deps, actor.tenantId),
  ])
  const known = groups.flatMap(({ tools }) => tools.map(({ name, writes }) => ({ name, writes })))
  const tool = known.find(({ name }) => name === input.tool)
  if (!tool) {
    const message = `There is no tool ${input.tool}. /api/tools lists those that there are.`
    throw invalidInput([{ field: 'tool', message }])
  }

  const call = { tool, args: input.arguments, agentId: input.agentId, callerIds: [] }
  const weighed = weighRules(withDraft(rules, input.draft), call)
  return {
    ...verdictOf(weighed, tool),
    rules: weighed.map(({ rule: { id, name, effect }, truth, applies }) => ({
      ...{ id, name, effect, applies },
      doubt: typeof truth === 'object' ? truth.doubt : null,
    })),
  }
}
