import { sum } from '../amount.ts'
import { addDays } from '../calendar/days.ts'
import type { Days } from '../calendar/periods.ts'
import { eachDay } from './each-day.ts'

const historyDays = 28
const fewestDays = 3
const weekDays = 7

/** What `readTotals` gives by day. */
type DailyTotals = { key: string | null; amount: bigint }[]

export type Forecast = {
  /** What the period will have cost by its end. */
  amount: bigint
  /** What is still expected on each day from today on. */
  days: { day: string; amount: bigint }[]
}

/** The days whose totals `forecast` needs: the period so far, and the four weeks before today. */
export function daysToForecastFrom(period: Days, today: string): Days {
  const historyFrom = addDays(today, -historyDays)
  return { from: earlierDay(period.from, historyFrom), to: today }
}

const earlierDay = (a: string, b: string) => (a.localeCompare(b) < 0 ? a : b)
const weekdayOf = (day: string) => new Date(day).getUTCDay()
const atLeastZero = (amount: bigint) => (amount > 0n ? amount : 0n)

/**
 * Expects each day that is left to cost the mean of the same weekday in the last four weeks, or
 * with under a week to go on, the mean of all days. Days before the first spend do not count.
 * There is no forecast from under three whole days, nor beyond a year or for a period not under way.
 */
export function forecast(daily: DailyTotals, period: Days, today: string): Forecast | undefined {
  if (today < period.from || today > period.to || period.to > addDays(today, 366)) return undefined

  const amounts = new Map(daily.map(({ key, amount }) => [key ?? '', amount]))
  const spentOn = (day: string) => amounts.get(day) ?? 0n
  const firstDay = [...amounts.keys()].sort()[0] ?? today
  const lastWeeks = [...eachDay({ from: addDays(today, -historyDays), to: addDays(today, -1) })]
  const history = lastWeeks.filter((day) => day >= firstDay)
  if (history.length < fewestDays) return undefined

  function usualOn(day: string) {
    const sameWeekday = history.filter((past) => weekdayOf(past) === weekdayOf(day))
    const alike = history.length < weekDays ? history : sameWeekday
    // A credit says nothing about what the next such day will cost.
    return sum(alike.map((past) => atLeastZero(spentOn(past)))) / BigInt(alike.length)
  }

  const days = [...eachDay({ from: today, to: period.to })].map((day) => ({
    day,
    amount: atLeastZero(usualOn(day) - atLeastZero(spentOn(day))),
  }))
  const spent = [...amounts].filter(([day]) => day >= period.from && day <= period.to)
  const parts = [...spent.map(([, amount]) => amount), ...days.map(({ amount }) => amount)]
  return { amount: sum(parts), days }
}
