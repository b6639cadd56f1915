import type { FieldProps } from './field-props.ts'

/** An update may need to say null, which differs from leaving the field out. */
export function NullSwitch({ label, shape, place, draft, onChange }: FieldProps) {
  if (!shape.isNullable || place.isRequired) return null
  return (
    <button
      type="button"
      className="null-switch"
      aria-label={`Send null as ${label}`}
      aria-pressed={draft?.isNull === true}
      onClick={() => onChange(draft?.isNull ? undefined : { isNull: true })}
    >
      Send null
    </button>
  )
}
