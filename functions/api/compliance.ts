import { pageOf } from '../../lib/kernel/index.ts'
import {
  Coverage,
  CoverageQuery,
  countDecisions,
  createRule,
  DecisionDay,
  DecisionQuery,
  DryRun,
  DryRunInput,
  deleteRule,
  describeCoverage,
  dryRunCall,
  getDecision,
  getRule,
  LoggedDecision,
  listDecisions,
  listRules,
  ReplaceRuleInput,
  Rule,
  RuleFields,
  replaceRule,
} from '../../lib/tools/index.ts'
import { route } from '../http/route.ts'

export const complianceRoutes = {
  listRules: route({
    method: 'GET',
    path: '/api/compliance/rules',
    summary: 'List the compliance rules, by precedence',
    access: 'manage',
    reply: pageOf(Rule),
    handle: ({ deps, actor }) => listRules(deps, actor),
  }),

  createRule: route({
    method: 'POST',
    path: '/api/compliance/rules',
    summary: 'Create a rule. It binds the next call of every run',
    access: 'manage',
    body: RuleFields,
    example: {
      name: 'Large refunds',
      effect: 'ask',
      tools: ['shop__refund*'],
      conditions: [{ path: 'body.amount', operator: 'greater_than', values: [100] }],
      review: { approver: { kind: 'role', role: 'finance' }, timeoutMinutes: 1440 },
    },
    reply: Rule,
    status: 201,
    handle: ({ deps, actor, body }) => createRule(deps, actor, body),
  }),

  getRule: route({
    method: 'GET',
    path: '/api/compliance/rules/:id',
    summary: 'Read a rule',
    access: 'manage',
    reply: Rule,
    handle: ({ deps, actor, params }) => getRule(deps, actor, params.id),
  }),

  replaceRule: route({
    method: 'PUT',
    path: '/api/compliance/rules/:id',
    summary: 'Replace a rule, or switch it on or off',
    access: 'manage',
    body: ReplaceRuleInput,
    example: { name: 'No deleting', effect: 'deny', tools: ['*__delete*'] },
    reply: Rule,
    handle: ({ deps, actor, params, body }) => replaceRule(deps, actor, params.id, body),
  }),

  deleteRule: route({
    method: 'DELETE',
    path: '/api/compliance/rules/:id',
    summary: 'Delete a rule. Its decisions stay in the log',
    access: 'manage',
    reply: Rule,
    handle: ({ deps, actor, params }) => deleteRule(deps, actor, params.id),
  }),

  describeCoverage: route({
    method: 'GET',
    path: '/api/compliance/coverage',
    summary: 'Find the tools that some patterns match today',
    access: 'manage',
    query: CoverageQuery,
    reply: Coverage,
    handle: ({ deps, actor, query }) => describeCoverage(deps, actor, query),
  }),

  dryRunCall: route({
    method: 'POST',
    path: '/api/compliance/dry-run',
    summary: 'Ask what the rules would do with a call. Nothing is called or logged',
    access: 'manage',
    body: DryRunInput,
    example: { tool: 'send_mail', arguments: { to: ['someone@example.com'] } },
    reply: DryRun,
    handle: ({ deps, actor, body }) => dryRunCall(deps, actor, body),
  }),

  listDecisions: route({
    method: 'GET',
    path: '/api/compliance/decisions',
    summary: 'List the decisions of rules and content policies, newest first',
    access: 'manage',
    query: DecisionQuery,
    reply: pageOf(LoggedDecision),
    handle: ({ deps, actor, query }) => listDecisions(deps, actor, query),
  }),

  getDecision: route({
    method: 'GET',
    path: '/api/compliance/decisions/:id',
    summary: 'Read a decision',
    access: 'manage',
    reply: LoggedDecision,
    handle: ({ deps, actor, params }) => getDecision(deps, actor, params.id),
  }),

  countDecisions: route({
    method: 'GET',
    path: '/api/compliance/days',
    summary: 'Count the decisions of each of the last 30 days',
    access: 'manage',
    reply: pageOf(DecisionDay),
    handle: ({ deps, actor }) => countDecisions(deps, actor),
  }),
}
