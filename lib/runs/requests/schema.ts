import * as z from 'zod'
import { PageQuery, Timestamp } from '../../kernel/schema.ts'
import { Approver } from '../../tenants/review/schema.ts'
import { Tool } from '../../tools/schema.ts'

const Text = z.string().regex(/\S/, 'Write something first.')

export const DecideInput = z.discriminatedUnion('action', [
  /** `text` is the work as the approver edited it. */
  z.object({ action: z.literal('approve'), text: Text.optional(), comment: Text.optional() }),
  z.object({ action: z.literal('send_back'), comment: Text }),
  z.object({ action: z.literal('reject'), comment: Text.optional() }),
  z.object({ action: z.literal('answer'), text: Text }),
])
export type DecideInput = z.infer<typeof DecideInput>

export const Decision = z.object({
  action: z.enum(['approve', 'send_back', 'reject', 'answer']),
  /** The work as it now stands, or the answer. */
  text: z.string(),
  edited: z.boolean(),
  comment: z.string().nullable(),
})
export type Decision = z.infer<typeof Decision>

export const RequestQuery = PageQuery.extend({ agentId: z.string().max(100).optional() })
export type RequestQuery = z.infer<typeof RequestQuery>

/** A request has the id of the run that waits for it. */
export const RequestSummary = z.object({
  id: z.string(),
  asks: z.enum(['approval', 'answer', 'offer']),
  title: z.string(),
  excerpt: z.string(),
  agentName: z.string(),
  startedBy: z.string(),
  approver: Approver,
  approverName: z.string().nullable().describe('Null for a role.'),
  mayDecide: z.boolean(),
  status: z.enum(['open', 'decided', 'timed_out', 'withdrawn']),
  createdAt: Timestamp,
  expiresAt: Timestamp,
})
export type RequestSummary = z.infer<typeof RequestSummary>

/** A call that waits for approval. If it gets that, it is sent with exactly these arguments. */
export const AskedToolCall = Tool.pick({
  name: true,
  title: true,
  writes: true,
  priceUsd: true,
}).extend({
  host: z.string().optional().describe("Where it would be sent, for an API's or a server's tool."),
  arguments: z.record(z.string(), z.unknown()),
  reason: z.string().describe('Why it needs approval.'),
  rule: z.object({ id: z.string(), name: z.string() }).nullable().describe('Null for the default.'),
})
export type AskedToolCall = z.infer<typeof AskedToolCall>

export const RequestView = RequestSummary.extend({
  text: z.string(),
  toolCall: AskedToolCall.optional().describe('`text` says the same in Markdown.'),
  origin: z
    .object({ runId: z.string(), threadId: z.string().nullable() })
    .nullable()
    .describe('The run or chat that asks. Only whoever started it is told.'),
  mayEdit: z.boolean(),
  maySendBack: z.boolean(),
  decision: Decision.extend({ by: z.string(), byYou: z.boolean(), at: Timestamp }).nullable(),
})
export type RequestView = z.infer<typeof RequestView>
