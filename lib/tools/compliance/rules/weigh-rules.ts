import { Review } from '../../../tenants/index.ts'
import type { ToolArguments } from '../../context.ts'
import type { Tool } from '../../schema.ts'
import { allOf, checkCondition } from './check-condition.ts'
import type { Truth } from './compare-value.ts'
import type { Rule, RuleFields, Verdict } from './schema.ts'
import { matchesWildcard } from './wildcard.ts'

export type Call = {
  tool: Pick<Tool, 'name' | 'writes'>
  args: ToolArguments
  agentId: string | null
  /** The agents above it in the run's tree. */
  callerIds: string[]
}

export function coversTool(rule: Pick<RuleFields, 'tools' | 'exceptTools'>, name: string) {
  const matches = (pattern: string) => matchesWildcard(pattern.toLowerCase(), name.toLowerCase())
  return rule.tools.some(matches) && !rule.exceptTools.some(matches)
}

/** An agent cannot get round a restriction by delegating, nor hand a permission down. */
function coversAgent({ agentIds, effect }: Rule, { agentId, callerIds }: Call) {
  const subjects = effect === 'allow' ? [agentId] : [agentId, ...callerIds]
  return agentIds?.some((id) => subjects.includes(id)) ?? true
}

function strictness({ effect, review }: Rule): number {
  if (effect === 'ask') return review.approver.kind === 'starter' ? 1 : 2
  return effect === 'deny' ? 3 : 0
}

/** The strictest first, then the one with more conditions, then the older. */
export const byPrecedence = (one: Rule, other: Rule) =>
  strictness(other) - strictness(one) ||
  other.conditions.length - one.conditions.length ||
  (one.id < other.id ? -1 : 1)

export type Weighed = { rule: Rule; truth: Truth; applies: boolean }

/** The rules for this tool and agent, by precedence. A doubt counts against the call. */
export function weighRules(rules: Rule[], call: Call): Weighed[] {
  return rules
    .filter((rule) => rule.enabled && coversTool(rule, call.tool.name) && coversAgent(rule, call))
    .sort(byPrecedence)
    .map((rule) => {
      const truth = allOf(rule.conditions.map((condition) => checkCondition(condition, call.args)))
      return { rule, truth, applies: rule.effect === 'allow' ? truth === true : truth !== false }
    })
}

const verbs = { allow: 'allows', ask: 'requires approval for', deny: 'denies' }

function byDefault({ writes }: Call['tool']): Verdict {
  if (!writes) {
    return { effect: 'allow', rule: null, reason: 'No rule applies, and the tool does not write.' }
  }
  const reason = 'No rule applies, and a tool that writes needs approval.'
  return { effect: 'ask', rule: null, reason, review: Review.parse({}) }
}

export function verdictOf(weighed: Weighed[], tool: Call['tool']): Verdict {
  const winner = weighed.find(({ applies }) => applies)
  if (!winner) return byDefault(tool)

  const { id, name, effect, message, review } = winner.rule
  const { truth } = winner
  const why = typeof truth === 'object' ? `, as it cannot be checked: ${truth.doubt}` : ''
  const reason = `The rule "${name}" ${verbs[effect]} this call${why}. ${message}`.trim()
  return { effect, rule: { id, name }, reason, ...(effect === 'ask' && { review }) }
}
