import type { FieldProps } from './field-props.ts'

/** An update may need to say null or an empty text, which differ from leaving the field out. */
export function BlankSwitches({ label, hideLabel, shape, place, draft, onChange }: FieldProps) {
  const mayBeNull = shape.isNullable && !place.isRequired
  const mayBeEmpty = shape.kind === 'text' && !shape.schema.minLength && !hideLabel
  if (!mayBeNull && !mayBeEmpty) return null

  const switchOf = (flag: 'isNull' | 'isEmpty', words: string) => (
    <button
      type="button"
      aria-label={`${words} as ${label}`}
      aria-pressed={draft?.[flag] === true}
      onClick={() => onChange(draft?.[flag] ? undefined : { [flag]: true })}
    >
      {words}
    </button>
  )
  return (
    <span className="blank-switches">
      {mayBeEmpty && !draft?.text && switchOf('isEmpty', 'Send empty')}
      {mayBeNull && switchOf('isNull', 'Send null')}
    </span>
  )
}
