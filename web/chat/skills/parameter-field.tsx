import type { Parameter } from '../../../lib/skills/schema.ts'
import { Select, TextArea, TextField } from '../../ui/index.ts'
import { type Entry, humanise, showValue } from './skill-input.ts'

type Props = { parameter: Parameter; value: Entry; onChange(value: Entry): void }

const yesOrNo = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
]

export function ParameterField({ parameter, value, onChange }: Props) {
  const { name, type, required, description, values = [] } = parameter
  const hasDefault = parameter.default !== undefined && parameter.default !== null
  const label = required || hasDefault ? humanise(name) : `${humanise(name)} (optional)`
  const field = {
    name: `input.${name}`,
    label,
    hint: description,
    required,
    value: showValue(value),
    onChange,
  }

  switch (type) {
    case 'document':
      return <TextArea {...field} rows={8} placeholder="Paste the text here" />
    case 'string':
      return <TextArea {...field} rows={1} />
    case 'integer':
      return <TextField {...field} type="number" step={1} />
    case 'enum':
    case 'boolean': {
      const options = type === 'enum' ? values.map((value) => ({ value, label: value })) : yesOrNo
      const blank = hasDefault ? [] : [{ value: '', label: 'Choose…' }]
      return <Select {...field} options={[...blank, ...options]} />
    }
  }
}
