import { useState } from 'react'
import { SearchField, useFault } from '../../ui/index.ts'
import { CheckField } from './check-field.tsx'

export type CheckOption = { value: string; label: string; hint?: string }

type Props = {
  name: string
  label: string
  options: CheckOption[]
  value: string[]
  onChange(value: string[]): void
}

const mostWithoutSearch = 8
const mostShown = 50

/** Several choices from a list of any length. */
export function CheckList({ name, label, options, value, onChange }: Props) {
  const [search, setSearch] = useState('')
  const fault = useFault(name)
  const words = search.trim().toLowerCase()
  const found = options.filter((option) =>
    `${option.label} ${option.hint ?? ''}`.toLowerCase().includes(words),
  )
  const isLong = options.length > mostWithoutSearch

  function toggle(toggled: string, isChosen: boolean) {
    // Values that are no longer options are dropped, as nobody could untick them.
    const others = value.filter(
      (other) => other !== toggled && options.some((option) => option.value === other),
    )
    onChange(isChosen ? [...others, toggled] : others)
  }

  return (
    <fieldset className="option-list" name={name} aria-label={label}>
      {isLong && (
        <SearchField label={`Search ${label.toLowerCase()}`} value={search} onChange={setSearch} />
      )}
      <div data-long={isLong || undefined}>
        {found.slice(0, mostShown).map((option) => (
          <CheckField
            key={option.value}
            name={`${name}.${value.indexOf(option.value)}`}
            label={option.label}
            hint={option.hint}
            checked={value.includes(option.value)}
            onChange={(isChosen) => toggle(option.value, isChosen)}
          />
        ))}
        {words && found.length === 0 && <p className="muted">Nothing matches.</p>}
        {found.length > mostShown && <p className="muted">Search to find the others.</p>}
      </div>
      {isLong && <p className="field-hint">{value.length} chosen</p>}
      {fault && <p className="field-fault">{fault}</p>}
    </fieldset>
  )
}
