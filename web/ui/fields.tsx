import './fields.css'
import { Search } from 'lucide-react'
import { type ComponentProps, type ReactNode, useId } from 'react'
import { useFault } from './form.tsx'

type Labelled = {
  /** The field's path in the request body, by which the server's faults find it. */
  name: string
  label: string
  hint?: ReactNode
  hideLabel?: boolean
}

type ControlProps<Tag extends 'input' | 'textarea' | 'select', Value = string> = Labelled &
  Omit<ComponentProps<Tag>, 'value' | 'onChange'> & {
    value: Value
    onChange(value: NoInfer<Value>): void
  }

type Option<Value> = { value: Value; label: string; hint?: string; disabled?: boolean }

function useField<Props extends Labelled>({ label, hint, hideLabel, ...rest }: Props) {
  const id = useId()
  const fault = useFault(rest.name)
  const note = fault ?? hint
  const control = {
    ...rest,
    id,
    className: 'control',
    'aria-invalid': fault ? true : undefined,
    'aria-describedby': note ? `${id}-note` : undefined,
  }
  const frame = (children: ReactNode) => (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : 'field-label'}>
        {label}
      </label>
      {children}
      {note && (
        <p id={`${id}-note`} className={fault ? 'field-fault' : 'field-hint'}>
          {note}
        </p>
      )}
    </div>
  )
  return { control, frame }
}

export function TextField({ onChange, ...props }: ControlProps<'input'>) {
  const { control, frame } = useField(props)
  return frame(
    <input autoComplete="off" {...control} onChange={(event) => onChange(event.target.value)} />,
  )
}

export function TextArea({ onChange, rows = 4, ...props }: ControlProps<'textarea'>) {
  const { control, frame } = useField(props)
  return frame(
    <textarea
      {...control}
      rows={rows}
      style={{ minHeight: `calc(${rows}lh + 0.8rem)` }}
      onChange={(event) => onChange(event.target.value)}
    />,
  )
}

type SelectProps<Value> = ControlProps<'select', Value> & { options: readonly Option<Value>[] }

export function Select<Value extends string>({ onChange, options, ...props }: SelectProps<Value>) {
  const { control, frame } = useField(props)
  return frame(
    <span className="select">
      <select {...control} onChange={(event) => onChange(event.target.value as Value)}>
        {options.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
    </span>,
  )
}

type CheckboxProps = Omit<ComponentProps<'input'>, 'onChange'> & {
  label: string
  hint?: ReactNode
  checked: boolean
  onChange(checked: boolean): void
}

export function Checkbox({ label, hint, onChange, ...rest }: CheckboxProps) {
  return (
    <label className="check">
      <input type="checkbox" {...rest} onChange={(event) => onChange(event.target.checked)} />
      <span>
        {label}
        {hint && <span className="field-hint">{hint}</span>}
      </span>
    </label>
  )
}

type ChoicesProps<Value> = Pick<Labelled, 'name' | 'label'> & {
  value: Value
  options: readonly Option<Value>[]
  onChange(value: NoInfer<Value>): void
}

/** Radio buttons, for a few options that each need a word of explanation. */
export function Choices<Value extends string>(props: ChoicesProps<Value>) {
  const fault = useFault(props.name)
  return (
    <fieldset className="choices">
      <legend className="field-label">{props.label}</legend>
      {props.options.map(({ value, ...option }) => (
        <Checkbox
          key={value}
          type="radio"
          name={props.name}
          checked={value === props.value}
          onChange={() => props.onChange(value)}
          {...option}
        />
      ))}
      {fault && <p className="field-fault">{fault}</p>}
    </fieldset>
  )
}

type SearchProps = Omit<ControlProps<'input'>, 'name' | 'hint' | 'hideLabel'>

export function SearchField({ label, onChange, ...rest }: SearchProps) {
  return (
    <span className="search-field">
      <Search />
      <input
        type="search"
        className="control"
        autoComplete="off"
        aria-label={label}
        placeholder={label}
        // It searches as one types, and Enter would submit a form that holds it.
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        {...rest}
        onChange={(event) => onChange(event.target.value)}
      />
    </span>
  )
}
