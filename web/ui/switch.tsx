import './switch.css'
import type { ComponentProps } from 'react'

type Props = Omit<ComponentProps<'input'>, 'onChange'> & {
  checked: boolean
  onChange(checked: boolean): void
}

/** On or off. It needs a `<label>` around it, or an `aria-label`. */
export const Switch = ({ onChange, ...rest }: Props) => (
  <input
    type="checkbox"
    role="switch"
    aria-checked={rest.checked}
    className="switch"
    {...rest}
    onChange={(event) => onChange(event.target.checked)}
  />
)
