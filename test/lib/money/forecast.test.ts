import { expect, it } from 'vitest'
import { lifetime } from '../../../lib/money/calendar/periods.ts'
import { eachDay } from '../../../lib/money/reports/each-day.ts'
import { forecast } from '../../../lib/money/reports/forecast.ts'

// March 2027 begins on a Monday, and has 23 working days.
const march = { from: '2027-03-01', to: '2027-03-31' }

const spending = (from, to, amountOn) =>
  [...eachDay({ from, to })].map((key) => ({ key, amount: amountOn(key) }))
const onWorkingDays = (day) => ([0, 6].includes(new Date(day).getUTCDay()) ? 0n : 100n)

it('expects as little of a weekend as past weekends cost', () => {
  const daily = spending('2027-02-01', '2027-03-05', onWorkingDays)

  expect(forecast(daily, march, '2027-03-06').amount).toBe(2300n)
})

it('takes the mean of all days while it has under a week', () => {
  const daily = spending('2027-03-01', '2027-03-03', (day) => 10n * BigInt(day.at(-1)))

  expect(forecast(daily, march, '2027-03-04').amount).toBe(60n + 28n * 20n)
})

it.each([
  [40n, 3100n],
  [500n, 3500n],
  [-70n, 3030n],
])('with %d spent today, expects what is left of a usual day', (amount, expected) => {
  const daily = [...spending('2027-03-01', '2027-03-09', () => 100n), { key: '2027-03-10', amount }]

  expect(forecast(daily, march, '2027-03-10').amount).toBe(expected)
})

it('forgets what was spent more than four weeks ago, but still counts it', () => {
  const daily = [{ key: '2027-03-01', amount: 900n }]

  expect(forecast(daily, march, '2027-03-30').amount).toBe(900n)
})

it('gives none from two days, for a past period or for a lifetime', () => {
  const daily = spending('2027-03-01', '2027-03-20', () => 100n)

  expect(forecast(daily.slice(0, 3), march, '2027-03-03')).toBeUndefined()
  expect(forecast(daily, march, '2027-04-01')).toBeUndefined()
  expect(forecast(daily, lifetime, '2027-03-20')).toBeUndefined()
})
