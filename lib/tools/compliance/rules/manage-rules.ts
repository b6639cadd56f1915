import { announce, transact, untilUncontended, type Write } from '../../../aws/index.ts'
import {
  type Actor,
  invalidInput,
  limits,
  newId,
  type Page,
  RetinueError,
  requireRight,
  type TenantActor,
  toTimestamp,
} from '../../../kernel/index.ts'
import { findMissing, isPersonId } from '../../../tenants/index.ts'
import type { ToolDeps } from '../../deps.ts'
import type { ReplaceRuleInput, Rule, RuleFields } from './schema.ts'
import { dropRule, findRule, putRule, readRules } from './store.ts'
import { byPrecedence } from './weigh-rules.ts'

type Deps = Pick<ToolDeps, 'table' | 'clock'>
type Verb = 'created' | 'changed' | 'deleted'

/** By precedence: the first that applies to a call decides it. They all fit one page. */
export async function listRules(deps: Deps, actor: Actor): Promise<Page<Rule>> {
  requireRight(actor, 'manage')
  return { items: (await readRules(deps.table, actor.tenantId)).sort(byPrecedence), next: null }
}

export async function getRule(deps: Deps, actor: Actor, id: string): Promise<Rule> {
  requireRight(actor, 'manage')
  const rule = await findRule(deps.table, actor.tenantId, id)
  if (!rule) throw new RetinueError('not_found', `There is no rule ${id}.`)
  return rule
}

async function checkRule(deps: Deps, { tenantId }: TenantActor, fields: RuleFields) {
  if (Buffer.byteLength(JSON.stringify(fields)) > limits.ruleBytes) {
    const detail = `A rule may be ${limits.ruleBytes / 1024} KB at most. Split it into several.`
    throw new RetinueError('too_large', detail)
  }
  const { approver } = fields.review
  if (fields.effect !== 'ask' || approver.kind !== 'person') return
  const { personId: id } = approver
  const missing = await findMissing(deps, tenantId, [{ kind: 'principal', id }])
  if (isPersonId(id) && missing.length === 0) return
  const message = 'Choose a person who is in this organisation.'
  throw invalidInput([{ field: 'review.approver.personId', message }])
}

function announceRule(deps: Deps, actor: TenantActor, verb: Verb, rule: Rule): Write {
  const { id, name, effect, tools, exceptTools, agentIds, conditions, enabled } = rule
  return announce(deps, actor.tenantId, actor, {
    type: `rule.${verb}`,
    subject: { kind: 'rule', id, name },
    details: { effect, tools, exceptTools, agentIds, conditions: conditions.length, enabled },
  })
}

export async function createRule(deps: Deps, actor: Actor, fields: RuleFields): Promise<Rule> {
  requireRight(actor, 'manage')
  await checkRule(deps, actor, fields)
  if ((await readRules(deps.table, actor.tenantId)).length >= limits.complianceRules) {
    const detail = `There may be ${limits.complianceRules} rules at most. Merge some, or delete one.`
    throw new RetinueError('too_large', detail)
  }

  const now = deps.clock.now()
  const rule = { ...fields, id: newId('rul', now), revision: 1, updatedAt: toTimestamp(now) }
  await transact(
    putRule(deps.table, actor.tenantId, rule),
    announceRule(deps, actor, 'created', rule),
  )
  return rule
}

export function replaceRule(deps: Deps, actor: Actor, id: string, input: ReplaceRuleInput) {
  requireRight(actor, 'manage')
  const { revision, ...fields } = input

  return untilUncontended(async (): Promise<Rule | undefined> => {
    const before = await getRule(deps, actor, id)
    if (revision !== undefined && revision !== before.revision) {
      const detail = `Someone else has changed "${before.name}". Reload it, then make your change again.`
      throw new RetinueError('stale_revision', detail)
    }
    await checkRule(deps, actor, fields)

    const updatedAt = toTimestamp(deps.clock.now())
    const rule = { ...fields, id, revision: before.revision + 1, updatedAt }
    const saved = await transact(
      putRule(deps.table, actor.tenantId, rule),
      announceRule(deps, actor, 'changed', rule),
    )
    return saved ? rule : undefined
  })
}

/** Its decisions stay in the log, under the name that it had. */
export async function deleteRule(deps: Deps, actor: Actor, id: string): Promise<Rule> {
  requireRight(actor, 'manage')
  const rule = await getRule(deps, actor, id)
  await transact(
    dropRule(deps.table, actor.tenantId, id),
    announceRule(deps, actor, 'deleted', rule),
  )
  return rule
}
