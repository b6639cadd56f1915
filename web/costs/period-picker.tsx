import { useState } from 'react'
import { Select, TextField } from '../ui/index.ts'
import { type Period, presetsAt } from './periods.ts'

const custom = 'Chosen days'

export function PeriodPicker({
  initial,
  onChange,
}: {
  initial: Period
  onChange(period: Period): void
}) {
  const presets = new Map(Object.entries(presetsAt(new Date())))
  const [name, setName] = useState('This month')
  const [typed, setTyped] = useState(initial)

  function choose(period: Period) {
    setTyped(period)
    // A year that is still being typed reads as 0002, then 0020.
    if (period.from >= '2000' && period.from <= period.to) onChange(period)
  }

  const day = { type: 'date', hideLabel: true, min: '2000-01-01', max: '2999-12-31' }
  return (
    <div className="period-picker">
      {name === custom && (
        <>
          <TextField
            {...day}
            name="from"
            label="First day"
            value={typed.from}
            onChange={(from) => choose({ ...typed, from })}
          />
          <TextField
            {...day}
            name="to"
            label="Last day"
            value={typed.to}
            onChange={(to) => choose({ ...typed, to })}
          />
        </>
      )}
      <Select
        name="period"
        label="Period"
        hideLabel
        options={[...presets.keys(), custom].map((value) => ({ value, label: value }))}
        value={name}
        onChange={(chosen) => {
          setName(chosen)
          choose(presets.get(chosen) ?? typed)
        }}
      />
      {typed.to && typed.from > typed.to && (
        <p className="field-fault" role="alert">
          The first day is after the last.
        </p>
      )}
    </div>
  )
}
