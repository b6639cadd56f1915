import type { Schedule } from '../../lib/channels/triggers/schedules/schema.ts'
import type { TriggerSource } from '../../lib/channels/triggers/schema.ts'
import { nameOfZone } from '../ui/time-zones.ts'

/** From Monday, which a schedule counts as 1. */
export const weekdayNames = [
  'Monday',
  'Tuesday',
  'Wednesday',
  'Thursday',
  'Friday',
  'Saturday',
  'Sunday',
]

const list = new Intl.ListFormat('en')
const ordinalRules = new Intl.PluralRules('en', { type: 'ordinal' })
const suffixes: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' }
const plainDay = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' })

export const ordinal = (day: number) => `${day}${suffixes[ordinalRules.select(day)] ?? 'th'}`

const every = (count: number, unit: string) =>
  count === 1 ? `Every ${unit}` : `Every ${count} ${unit}s`

function describeWeekdays(weekdays: number[]): string {
  const names = weekdayNames.filter((_, index) => weekdays.includes(index + 1))
  if (names.length === 7) return 'Every day'
  if (names.length === 5 && weekdays.every((day) => day <= 5)) return 'Every weekday'
  return `Every ${list.format(names)}`
}

function describeSchedule(schedule: Schedule): string {
  switch (schedule.repeat) {
    case 'minutes':
      return every(schedule.every, 'minute')
    case 'hours':
      return `${every(schedule.every, 'hour')}, ${schedule.minute ? `at ${schedule.minute} past` : 'on the hour'}`
    case 'daily':
      return `Every day at ${schedule.time}`
    case 'weekly':
      return `${describeWeekdays(schedule.weekdays)} at ${schedule.time}`
    case 'monthly': {
      const day = schedule.day === 'last' ? 'last day' : ordinal(schedule.day)
      return `On the ${day} of each month at ${schedule.time}`
    }
    case 'once':
      return `Once, on ${plainDay.format(new Date(schedule.date))} at ${schedule.time}`
  }
}

export function describeSource(source: TriggerSource): string {
  if (source.type === 'webhook') return 'When its webhook is called'
  const { schedule } = source
  const words = describeSchedule(schedule)
  return 'time' in schedule ? `${words} (${nameOfZone(schedule.timeZone)})` : words
}
