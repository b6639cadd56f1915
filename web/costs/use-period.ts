import { useSearchParams } from 'wouter'
import { useApi } from '../api/index.ts'
import { type Period, type Preset, presetNames, presetsOn } from './periods.ts'

const isDay = (text: string | null): text is string =>
  /^2\d{3}-\d\d-\d\d$/.test(text ?? '') && !Number.isNaN(Date.parse(text ?? ''))

const isPreset = (name: string | null): name is Preset => Object.hasOwn(presetNames, name ?? '')

/** How an address names a period. A preset moves on with the calendar, and chosen days stay. */
export const periodParams = (choice: Preset | Period) =>
  typeof choice === 'string'
    ? { period: choice === 'this-month' ? undefined : choice, from: undefined, to: undefined }
    : { period: undefined, from: choice.from, to: choice.to }

/** The period that the address names. `query` gives its days, once the tenant's today is known. */
export function usePeriod() {
  const [params] = useSearchParams()
  const zone = useApi('GET /api/time-zone')
  const [from, to, name] = [params.get('from'), params.get('to'), params.get('period')]
  const preset = isPreset(name) ? name : 'this-month'
  const choice: Preset | Period = isDay(from) && isDay(to) && from <= to ? { from, to } : preset

  const data = zone.data && {
    choice,
    days: typeof choice === 'string' ? presetsOn(zone.data.today)[choice] : choice,
    timeZone: zone.data.timeZone,
  }
  return { data, error: zone.error, refetch: zone.refetch }
}
export type ShownPeriod = NonNullable<ReturnType<typeof usePeriod>['data']>
