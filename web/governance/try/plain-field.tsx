import { Select, TextArea, TextField } from '../../ui/index.ts'
import { BlankSwitches } from './blank-switches.tsx'
import type { FieldProps } from './field-props.ts'
import { asList, isPlain, type Schema } from './flatten-schema.ts'
import { describeShape } from './shape-of.ts'

const formatExamples = new Map([
  ['date', '2030-01-31'],
  ['date-time', '2030-01-31T09:00:00Z'],
  ['email', 'name@example.com'],
  ['uri', 'https://example.com'],
])

function placeholderOf(schema: Schema) {
  if (isPlain(schema.default) && schema.default !== '') return `By default: ${schema.default}`
  const example = [...asList(schema.examples), schema.example].find(isPlain)
  const shown = example ?? formatExamples.get(String(schema.format))
  return shown === undefined ? undefined : `Such as ${shown}`
}

function Control({ label, hideLabel, hint, shape, place, draft, onChange }: FieldProps) {
  const field = {
    name: place.path,
    label,
    hideLabel,
    hint,
    disabled: draft?.isNull,
    'aria-required': place.isRequired,
    value: draft?.text ?? '',
    onChange: (text: string) => onChange(text ? { text } : undefined),
  }

  if (shape.kind === 'choice' || shape.kind === 'union') {
    const listed = shape.kind === 'choice' ? shape.options : shape.variants
    const options = listed.map(({ label }, at) => ({ value: String(at), label }))
    if (place.isRequired && options.length === 1) {
      return <Select {...field} options={options} value="0" />
    }
    const none = place.isRequired ? 'Choose…' : 'Leave out'
    return (
      <Select
        {...field}
        options={[{ value: '', label: draft?.isNull ? 'null' : none }, ...options]}
      />
    )
  }

  const blank = draft?.isEmpty ? 'An empty text' : placeholderOf(shape.schema)
  const placeholder = draft?.isNull ? 'null' : blank
  if (shape.kind === 'number') {
    return <TextField {...field} placeholder={placeholder ?? describeShape(shape)} />
  }
  if (shape.schema.format === 'password') {
    return <TextField {...field} type="password" autoComplete="new-password" />
  }
  // It grows, as any text may turn out to need several lines.
  return <TextArea {...field} rows={1} spellCheck={false} dir="auto" placeholder={placeholder} />
}

/** A text, a number, one of some options, or the choice among a union's variants. */
export const PlainField = (props: FieldProps) => (
  <div className="plain-field">
    <Control {...props} />
    <BlankSwitches {...props} />
  </div>
)
