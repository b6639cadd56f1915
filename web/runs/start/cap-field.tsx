import { TextField } from '../../ui/index.ts'

type Props = { value: string; hint?: string; onChange(value: string): void }

export function CapField({ hint, ...field }: Props) {
  return (
    <TextField
      name="maxCostUsd"
      label="Cost cap in US dollars"
      hint={hint ?? 'For the run and all that it hands on. It stops before it would spend more.'}
      inputMode="decimal"
      placeholder="No cap"
      {...field}
    />
  )
}
