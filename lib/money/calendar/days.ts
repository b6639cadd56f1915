import { Temporal } from 'temporal-polyfill'

export type Calendar = { timeZone: string; earliestDay: string; movedAtMs: number }

function dateIn(timeZone: string, timeMs: number) {
  const moment = Temporal.Instant.fromEpochMilliseconds(Math.floor(timeMs))
  return moment.toZonedDateTimeISO(timeZone).toPlainDate().toString()
}

/** The tenant's day, such as `2027-03-31`. For past calls, use the day that their row keeps. */
export function todayIn({ timeZone, earliestDay }: Calendar, nowMs: number): string {
  const day = dateIn(timeZone, nowMs)
  return day > earliestDay ? day : earliestDay
}

/** The day of any moment. One from before the zone last changed goes by the present zone. */
export const dayOfMoment = (calendar: Calendar, timeMs: number) =>
  timeMs >= calendar.movedAtMs ? todayIn(calendar, timeMs) : dateIn(calendar.timeZone, timeMs)

export const startOfDay = ({ timeZone }: Calendar, day: string) =>
  Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds

export const addDays = (day: string, days: number) =>
  Temporal.PlainDate.from(day).add({ days }).toString()

export const movedTo = (calendar: Calendar, timeZone: string, nowMs: number): Calendar => ({
  timeZone,
  earliestDay: todayIn(calendar, nowMs),
  movedAtMs: nowMs,
})
