import * as z from 'zod'
import { DaysQuery, OwnerQuery } from '../reports/schema.ts'
import { Month } from '../statements/schema.ts'

const SpreadsheetQuery = z.object({
  decimal: z
    .enum(['point', 'comma'])
    .default('point')
    .describe('With `comma`, numbers have a decimal comma and semicolons part the columns.'),
})

export const ExportQuery = z
  .object({
    format: z.enum(['csv', 'focus']).default('csv').describe('`focus` is FOCUS 1.2.'),
    ...SpreadsheetQuery.shape,
    ...DaysQuery.shape,
    ...OwnerQuery.shape,
  })
  .refine(({ format, decimal }) => format === 'csv' || decimal === 'point', {
    path: ['decimal'],
    message: 'FOCUS always has decimal points. Leave this out, or ask for format=csv.',
  })
export type ExportQuery = z.infer<typeof ExportQuery>

export const ExportPlan = z.object({
  fileName: z.string(),
  from: z.iso.date(),
  to: z.iso.date(),
  calls: z.int().describe('With several filters, the most that there can be.'),
})

export const StatementFileQuery = z.object({
  by: z.enum(['work', 'tags', 'models']).default('work').describe('Which of its lists to give.'),
  ...SpreadsheetQuery.shape,
})
export type StatementFileQuery = z.infer<typeof StatementFileQuery>

export const BillingQuery = z.object({
  month: Month.optional().describe("In each tenant's own time zone. By default the last month."),
  ...SpreadsheetQuery.shape,
})
export type BillingQuery = z.infer<typeof BillingQuery>
