import './costs.css'
import { useState } from 'react'
import { Select, TextField } from '../ui/index.ts'
import { useAddress } from './address.ts'
import { type Period, type Preset, presetNames } from './periods.ts'
import { periodParams, type ShownPeriod } from './use-period.ts'

const options: { value: Preset | 'chosen'; label: string }[] = [
  ...Object.entries(presetNames).map(([value, label]) => ({ value: value as Preset, label })),
  { value: 'chosen', label: 'Chosen days' },
]

function DayFields({ days, onChange }: { days: Period; onChange(days: Period): void }) {
  // Only while what is typed is not yet a period does it differ from the address.
  const [unfinished, setUnfinished] = useState<Period>()
  const typed = unfinished ?? days

  function type(period: Period) {
    // A year that is still being typed reads as 0002, then 0020.
    const isPeriod = period.from >= '2000' && period.from <= period.to && period.to < '3'
    setUnfinished(isPeriod ? undefined : period)
    if (isPeriod) onChange(period)
  }

  const day = { type: 'date', hideLabel: true, min: '2000-01-01', max: '2999-12-31' }
  return (
    <>
      <TextField
        {...day}
        name="from"
        label="First day"
        value={typed.from}
        onChange={(from) => type({ ...typed, from })}
      />
      <TextField
        {...day}
        name="to"
        label="Last day"
        value={typed.to}
        onChange={(to) => type({ ...typed, to })}
      />
      {typed.to >= '2000' && typed.from > typed.to && (
        <p className="field-fault" role="alert">
          The first day is after the last.
        </p>
      )}
    </>
  )
}

/** Changes the period in the address, where `usePeriod` reads it. */
export function PeriodPicker({ period: { choice, days } }: { period: ShownPeriod }) {
  const { change } = useAddress()
  return (
    <div className="period-picker">
      {typeof choice !== 'string' && (
        <DayFields days={days} onChange={(typed) => change(periodParams(typed))} />
      )}
      <Select
        name="period"
        label="Period"
        hideLabel
        options={options}
        value={typeof choice === 'string' ? choice : 'chosen'}
        onChange={(chosen) => change(periodParams(chosen === 'chosen' ? days : chosen))}
      />
    </div>
  )
}
