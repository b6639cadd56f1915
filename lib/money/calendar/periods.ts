import { LRUCache } from 'lru-cache'
import { Temporal } from 'temporal-polyfill'
import { timestampOrNull } from '../../kernel/index.ts'
import type { PeriodKind } from '../schema.ts'
import { addDays, type Calendar, startOfDay, todayIn } from './days.ts'

/** A run of the tenant's days, both included. */
export type Days = { from: string; to: string }

export type Period = Days & { key: string }

export const monthOfDay = (day: string) => day.slice(0, 7)

export const addMonths = (month: string, months: number) =>
  Temporal.PlainYearMonth.from(month).add({ months }).toString()

export function daysOfMonth(month: string): Days {
  const { daysInMonth } = Temporal.PlainYearMonth.from(month)
  return { from: `${month}-01`, to: `${month}-${daysInMonth}` }
}

export const lifetime: Period = { key: 'lifetime', from: '1970-01-01', to: '2999-12-31' }

function workOutPeriod(kind: PeriodKind, day: string): Period {
  switch (kind) {
    case 'day':
      return { key: day, from: day, to: day }
    case 'week': {
      const monday = addDays(day, 1 - Temporal.PlainDate.from(day).dayOfWeek)
      return { key: `week-${monday}`, from: monday, to: addDays(monday, 6) }
    }
    case 'month':
      return { key: monthOfDay(day), ...daysOfMonth(monthOfDay(day)) }
    case 'lifetime':
      return lifetime
  }
}

// Calendar arithmetic is slow, and a count asks for the same few periods at every row.
const known = new LRUCache<string, Period>({ max: 2000 })

/** Weeks begin on Monday. */
export function periodOf(kind: PeriodKind, day: string): Period {
  const period = known.get(kind + day) ?? workOutPeriod(kind, day)
  known.set(kind + day, period)
  return period
}

/** When the next period begins, if there is one. */
export const resetOf = (calendar: Calendar, period: Period) =>
  period.key === lifetime.key ? undefined : startOfDay(calendar, addDays(period.to, 1))

/** When the period of this kind that is under way ends, as the API gives it. */
export const resetsAtOf = (calendar: Calendar, kind: PeriodKind, nowMs: number) =>
  timestampOrNull(resetOf(calendar, periodOf(kind, todayIn(calendar, nowMs))))
