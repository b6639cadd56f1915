import { useEffect, useEffectEvent, useState } from 'react'
import { useSearchParams } from 'wouter'

export const periods = [
  { value: 'day', label: 'Last 24 hours', hours: 24 },
  { value: 'week', label: 'Last 7 days', hours: 7 * 24 },
  { value: 'month', label: 'Last 30 days', hours: 30 * 24 },
  { value: 'all', label: 'Any time', hours: undefined },
] as const

type Field = 'q' | 'agentId' | 'triggerId' | 'period'

const typingPauseMs = 250

/** The filter lives in the address, so it survives a visit to a run and can be bookmarked. */
export function useBoardFilter() {
  const [params, setParams] = useSearchParams()
  const get = (field: Field) => params.get(field) ?? ''
  const [typed, setTyped] = useState(get('q'))
  const q = get('q')

  function set(field: Field, value: string) {
    const changed = new URLSearchParams(location.search)
    if (value) changed.set(field, value)
    else changed.delete(field)
    setParams(changed, { replace: true })
  }
  const search = useEffectEvent(() => set('q', typed))

  useEffect(() => {
    if (typed === q) return
    const timer = setTimeout(search, typingPauseMs)
    return () => clearTimeout(timer)
  }, [typed, q])

  const period = periods.find(({ value }) => value === get('period')) ?? periods[1]
  const chosen = { q, agentId: get('agentId'), triggerId: get('triggerId') }
  const isNarrowed = period.hours !== undefined || Object.values(chosen).some(Boolean)

  function widen() {
    setTyped('')
    for (const field of ['q', 'agentId', 'triggerId'] as const) set(field, '')
    set('period', 'all')
  }
  return { ...chosen, period, typed, setTyped, set, widen: isNarrowed ? widen : undefined }
}
