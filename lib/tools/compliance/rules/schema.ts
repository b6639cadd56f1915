import * as z from 'zod'
import { limits } from '../../../kernel/limits.ts'
import { exactly, Id, Name, Timestamp } from '../../../kernel/schema.ts'
import { Review } from '../../../tenants/review/schema.ts'

export const Effect = z.enum(['allow', 'ask', 'deny'])
export type Effect = z.infer<typeof Effect>

export const ToolPattern = z
  .string()
  .trim()
  .regex(/^[\w*-]{1,100}$/, 'Give a tool\'s name, with * for any text, such as "crm__delete*".')

const numeric = ['greater_than', 'at_least', 'less_than', 'at_most'] as const

export const Operator = z.enum([
  ...(['equals', 'contains', 'starts_with', 'ends_with', 'matches', 'present'] as const),
  ...numeric,
])
export type Operator = z.infer<typeof Operator>

export const isNumeric = (operator: Operator) => numeric.some((one) => one === operator)

export const isNumeral = (text: string) => /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,6})?$/i.test(text)

const Value = z
  .union([z.string(), z.number(), z.boolean()])
  .transform(String)
  .pipe(z.string().trim().min(1, 'Give a value.').max(limits.ruleValueChars))

export const Condition = exactly({
  path: z
    .string()
    .trim()
    .min(1, 'Name the argument.')
    .max(200)
    .describe('Nested names are joined by dots, as in "body.lines.amount". Lists need no mark.'),
  items: z.enum(['one', 'any', 'every']).default('one').describe('How a list is read.'),
  not: z.boolean().default(false).describe('Turns the test of each value round.'),
  operator: Operator,
  values: z.array(Value).max(limits.valuesPerCondition).default([]).describe('Any one will do.'),
}).superRefine(({ operator, values }, context) => {
  const refuse = (message: string) =>
    context.addIssue({ code: 'custom', path: ['values'], message })
  if (operator === 'present') {
    if (values.length > 0) refuse('"present" takes no value.')
  } else if (isNumeric(operator)) {
    if (values.length !== 1 || !values.every(isNumeral)) refuse('Give one number, such as 99.5.')
  } else if (values.length === 0) {
    refuse('Give a value.')
  }
})
export type Condition = z.infer<typeof Condition>

const Patterns = z.array(ToolPattern).max(limits.patternsPerRule)

export const RuleFields = exactly({
  name: Name,
  effect: Effect,
  tools: Patterns.min(1, 'Choose a tool, or * for all.'),
  exceptTools: Patterns.default([]),
  agentIds: z
    .array(Id)
    .min(1, 'Choose an agent, or apply the rule to all.')
    .max(limits.agentsPerRule)
    .nullable()
    .default(null)
    .describe('Null for every agent and the try-it form.'),
  conditions: z
    .array(Condition)
    .max(limits.conditionsPerRule)
    .default([])
    .describe('All must hold.'),
  review: Review.prefault({}).describe('Used by a rule that asks.'),
  message: z.string().trim().max(500).default('').describe('Shown to the agent and the approver.'),
  enabled: z.boolean().default(true),
})
export type RuleFields = z.infer<typeof RuleFields>

export const ReplaceRuleInput = RuleFields.extend({ revision: z.int().positive().optional() })
export type ReplaceRuleInput = z.infer<typeof ReplaceRuleInput>

export const Rule = z.object({
  ...RuleFields.shape,
  id: z.string(),
  revision: z.int(),
  updatedAt: Timestamp,
})
export type Rule = z.infer<typeof Rule>

export const RuleRef = Rule.pick({ id: true, name: true })
export type RuleRef = z.infer<typeof RuleRef>

export const Verdict = z.object({
  effect: Effect,
  rule: RuleRef.nullable().describe('Null where no rule applied, so the default did.'),
  reason: z.string(),
  review: Review.optional().describe('There whenever the effect is to ask.'),
})
export type Verdict = z.infer<typeof Verdict>
