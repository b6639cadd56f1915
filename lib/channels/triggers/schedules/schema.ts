import * as z from 'zod'
import { limits } from '../../../kernel/limits.ts'
import { Timestamp, TimeZone } from '../../../kernel/schema.ts'

const time = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time of day, such as "09:30".')

// The last day of 9999 can end in the year 10000 in UTC, which no timestamp can hold.
const date = z.iso
  .date('Give a day, such as "2030-03-31".')
  .refine((day) => !day.startsWith('9999'), 'Give a day before the year 9999.')

function between(least: number, most: number) {
  const message = `Give a whole number from ${least} to ${most}.`
  return z.int(message).min(least, message).max(most, message)
}

const repeating = <Repeat extends string, Shape extends z.ZodRawShape>(
  repeat: Repeat,
  shape: Shape,
) => z.object({ repeat: z.literal(repeat), ...shape, timeZone: TimeZone })

export const Schedule = z.discriminatedUnion('repeat', [
  repeating('minutes', { every: between(1, limits.scheduleMinutes) }),
  repeating('hours', {
    every: between(1, limits.scheduleHours),
    minute: between(0, 59).default(0).describe('Minutes past the hour.'),
  }),
  repeating('daily', { time }),
  repeating('weekly', {
    weekdays: z
      .array(between(1, 7))
      .min(1, 'Choose at least one day.')
      .max(7)
      .describe('1 is Monday, and 7 Sunday.'),
    time,
  }),
  repeating('monthly', {
    day: z
      .union([between(1, 31), z.literal('last')], 'Give a day from 1 to 31, or "last".')
      .describe('A month that is too short for it uses its last day.'),
    time,
  }),
  repeating('once', { date, time }),
])
export type Schedule = z.infer<typeof Schedule>

export const PreviewInput = z.object({ schedule: Schedule })
export type PreviewInput = z.infer<typeof PreviewInput>

export const Preview = z.object({ times: z.array(Timestamp) })
export type Preview = z.infer<typeof Preview>
