import * as z from 'zod'
import { limits } from '../../../kernel/limits.ts'
import { PageQuery } from '../../../kernel/schema.ts'
import { Usd } from '../../../money/schema.ts'
import { Tool } from '../../schema.ts'

export const SearchQuery = PageQuery.extend({
  q: z.string().max(200).optional().describe('Words that its names or description must all hold.'),
})
export type SearchQuery = z.infer<typeof SearchQuery>

/** One operation of an entry, with what admins have set for it. */
export const EntryOperation = Tool.extend({
  key: z.string().describe('Its own name, in the spec or on the server.'),
  declaredWrites: z.boolean().describe('What `writes` is unless an admin overrides it.'),
  switchedOff: z.boolean(),
  held: z.boolean().describe('Its server has changed or dropped it, and that waits for a review.'),
})
export type EntryOperation = z.infer<typeof EntryOperation>

/** What is left out stays as it is. */
export const EditOperationInput = z
  .object({
    switchedOff: z.boolean(),
    writes: z.boolean().nullable().describe('Null goes back to what the operation declares.'),
    priceUsd: Usd.nullable().describe('For each call. Null makes it free.'),
    revision: z.int().nonnegative().describe("The entry's."),
  })
  .partial()
export type EditOperationInput = z.infer<typeof EditOperationInput>

export const EditedOperation = EntryOperation.extend({
  revision: z.int().describe("The entry's, after this edit."),
})
export type EditedOperation = z.infer<typeof EditedOperation>

const OperationVersion = Tool.pick({
  title: true,
  description: true,
  inputSchema: true,
  writes: true,
})

export const ChangeSummary = z.object({
  name: z.string(),
  title: z.string(),
  type: z.enum(['added', 'changed', 'removed']),
})
export type ChangeSummary = z.infer<typeof ChangeSummary>

/** A change that an MCP server has made, and that no admin has reviewed. */
export const PendingChange = ChangeSummary.extend({
  changeId: z.string().describe('Names exactly this before and this after.'),
  before: OperationVersion.nullable(),
  after: OperationVersion.nullable(),
})
export type PendingChange = z.infer<typeof PendingChange>

export const ReviewInput = z.object({
  changeIds: z.array(z.string().max(100)).min(1, 'Name a change.').max(limits.pageItems),
  decision: z
    .enum(['accept', 'switch_off'])
    .default('accept')
    .describe('Either takes the change in. `switch_off` keeps its tool from every agent.'),
})
export type ReviewInput = z.infer<typeof ReviewInput>
