import { calendarNames } from './month-names.ts'

export type DateOrder = 'day_first' | 'month_first'

const clock =
  /(?:^|[ t,]+)(?:at )?(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?$/
/** A day without a year is taken to be in a leap year, so that every day exists. */
const anyYear = '2000'

function millisecondsOf(time: RegExpExecArray): number {
  const [, hour, minute, second = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] = time
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour)
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes))
  const minutes = hours * 60 + Number(minute) - offset
  return Math.round((minutes * 60 + Number(second.replace(',', '.'))) * 1000)
}

function dayOf(year = '', month: string | number = '', day = '1'): number | undefined {
  if (year.length !== 2 && year.length !== 4) return undefined
  const century = Number(year) < 50 ? '20' : '19'
  const date = new Date(Date.UTC(Number(year.padStart(4, century)), Number(month) - 1, Number(day)))
  return date.getUTCMonth() === Number(month) - 1 && day.length <= 2 ? date.getTime() : undefined
}

function readDigits(text: string, order: DateOrder): number | undefined {
  const [, first = '', separator, second = '', third] =
    /^(\d{1,4})([-/.]) ?(\d{1,4})(?:\2 ?(\d{1,4}))?$/.exec(text) ?? []
  // 2024.5 is a number, and 1/2 could be anything.
  if (third === undefined && separator === '.') return undefined
  if (first.length === 4) return dayOf(first, second, third)
  if (third === undefined) return second.length === 4 ? dayOf(second, first) : undefined
  return order === 'day_first' ? dayOf(third, second, first) : dayOf(third, first, second)
}

function readWords(text: string): number | undefined {
  const quarter = /^(?:(\d{4})[ -]?)?q([1-4])(?:[ /-](\d{4}))?$/.exec(text)
  if (quarter) return dayOf(quarter[1] ?? quarter[3], Number(quarter[2]) * 3 - 2)

  const { months, weekdays } = calendarNames()
  const words = text.match(/\p{L}+/gu) ?? []
  const monthName = words.findLast((word) => months.has(word))
  const isFiller = (word: string) => weekdays.has(word) || /^(st|nd|rd|th|er|of|de)$/.test(word)
  if (!monthName || !words.every((word) => word === monthName || isFiller(word))) return undefined

  const month = months.get(monthName)
  const [first, second, ...more] = text.match(/\d+/g) ?? []
  if (more.length > 0) return undefined
  if (first?.length === 4) return dayOf(first, month, second)
  if (second) return dayOf(second, month, first)
  // Excel writes a month as Mar-24, and a day as 24-Mar.
  return /^\p{L}+(-| ?['’])\d\d$/u.test(text) ? dayOf(first, month) : dayOf(anyYear, month, first)
}

/** A date, a time or both, in milliseconds. A time without a zone counts as UTC. */
export function readDate(written: string, order: DateOrder): number | undefined {
  const text = written.toLowerCase()
  const time = clock.exec(text)
  const date = text.slice(0, time?.index)
  if (!date) return time ? millisecondsOf(time) : undefined
  const day = /\p{L}/u.test(date) ? readWords(date) : readDigits(date, order)
  return day === undefined ? undefined : day + (time ? millisecondsOf(time) : 0)
}
