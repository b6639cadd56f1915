import { Temporal } from 'temporal-polyfill'

export type Calendar = { timeZone: string; earliestDay: string }

/** The tenant's day, such as `2027-03-31`. For past calls, use the day that their row keeps. */
export function todayIn({ timeZone, earliestDay }: Calendar, nowMs: number): string {
  const moment = Temporal.Instant.fromEpochMilliseconds(Math.floor(nowMs))
  const day = moment.toZonedDateTimeISO(timeZone).toPlainDate().toString()
  return day > earliestDay ? day : earliestDay
}

export const startOfDay = ({ timeZone }: Calendar, day: string) =>
  Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds

export const addDays = (day: string, days: number) =>
  Temporal.PlainDate.from(day).add({ days }).toString()

export const movedTo = (calendar: Calendar, timeZone: string, nowMs: number): Calendar => ({
  timeZone,
  earliestDay: todayIn(calendar, nowMs),
})
