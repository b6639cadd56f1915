import { addDays } from '../calendar/days.ts'
import type { Days } from '../calendar/periods.ts'

export function* eachDay({ from, to }: Days) {
  for (let day = from; day <= to; day = addDays(day, 1)) yield day
}
