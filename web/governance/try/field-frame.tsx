import { Plus, X } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { Button, useFault } from '../../ui/index.ts'
import { BlankSwitches } from './blank-switches.tsx'
import { opensByItself } from './draft.ts'
import type { FieldProps } from './field-props.ts'

/** The heading of a list or an object, whose insides are drawn only once they are wanted. */
export function FieldFrame(props: FieldProps & { children(): ReactNode }) {
  const { label, hideLabel, hint, shape, place, draft, onChange, children } = props
  const labelId = useId()
  const fault = useFault(place.path)
  const isPermanent = hideLabel || opensByItself(place)
  const isOpen = !draft?.isNull && (isPermanent || draft !== undefined)
  const fresh = shape.kind === 'list' ? { items: [{}] } : {}

  return (
    <fieldset className="schema-group" name={place.path} aria-labelledby={labelId}>
      <div className={hideLabel ? 'visually-hidden' : 'schema-group-heading'}>
        <span id={labelId} className="field-label">
          {label}
        </span>
        <BlankSwitches {...props} />
        {!isPermanent && (
          <Button
            size="small"
            variant={isOpen ? 'ghost' : 'secondary'}
            icon={isOpen ? X : Plus}
            aria-label={`${isOpen ? 'Leave out' : 'Add'} ${label}`}
            onClick={() => onChange(isOpen ? undefined : fresh)}
          >
            {isOpen ? 'Leave out' : 'Add'}
          </Button>
        )}
      </div>
      {(fault ?? hint) && <p className={fault ? 'field-fault' : 'field-hint'}>{fault ?? hint}</p>}
      {isOpen && <div className={hideLabel ? 'stack' : 'stack schema-nest'}>{children()}</div>}
    </fieldset>
  )
}
