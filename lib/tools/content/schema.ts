import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { exactly, Name } from '../../kernel/schema.ts'
import { Guardrail } from '../../models/schema.ts'
import { Usd } from '../../money/schema.ts'

export const PersonalDataKind = z.enum(['email', 'phone', 'card', 'iban', 'ssn', 'ip'])
export type PersonalDataKind = z.infer<typeof PersonalDataKind>

const Term = z
  .string()
  .trim()
  .max(limits.blockedTermChars)
  .regex(/[\p{L}\p{N}\p{So}]/u, 'A term needs a letter or a digit.')

export const Topic = exactly({
  name: Name,
  description: z.string().trim().min(1, 'Say what the topic covers.').max(500),
})
export type Topic = z.infer<typeof Topic>

export const usualBlockMessage = 'This is outside what this agent may discuss.'

export const ContentPolicy = exactly({
  terms: z.array(Term).max(limits.blockedTerms).default([]),
  topics: z.array(Topic).max(limits.blockedTopics).default([]),
  mask: z.array(PersonalDataKind).max(PersonalDataKind.options.length).default([]),
  appliesTo: z
    .enum(['both', 'input', 'output'])
    .default('both')
    .describe('For the terms, topics and masks. A guardrail always sees both.'),
  guardrail: Guardrail.nullable().default(null),
  message: z.string().trim().max(500).default('').describe('What people are told of a block.'),
})
export type ContentPolicy = z.infer<typeof ContentPolicy>

export const TryPolicyInput = exactly({
  policy: ContentPolicy,
  text: z.string().min(1, 'Write a text to try.').max(limits.policyTrialChars),
  model: z.string().max(200).nullable().optional().describe("By default the draft's."),
})
export type TryPolicyInput = z.infer<typeof TryPolicyInput>

export const PolicyTrial = z.object({
  blocked: z.object({ by: z.enum(['term', 'topic', 'guardrail']), name: z.string() }).nullable(),
  masked: z.string(),
  costUsd: Usd,
})
export type PolicyTrial = z.infer<typeof PolicyTrial>
