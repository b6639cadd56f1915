import type { Parameter } from '../../../lib/skills/schema.ts'
import { DocumentField, type DocumentValue } from '../../documents/document-field.tsx'
import { Select, TextArea, TextField } from '../../ui/index.ts'
import { type Entry, humanise, showValue } from './skill-input.ts'

type Props = {
  parameter: Parameter
  value: Entry
  onChange(value: Entry): void
  /** For an agent that reads no documents. */
  isTextOnly?: boolean
}

const yesOrNo = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
]

const documentOf = (entry: Entry) => (typeof entry === 'string' ? { text: entry } : entry)

function entryOf(document: DocumentValue): Entry {
  if (!document) return ''
  return 'text' in document ? document.text : document
}

export function ParameterField({ parameter, value, onChange, isTextOnly }: Props) {
  const { name, type, required, description, values = [] } = parameter
  const hasDefault = parameter.default !== undefined && parameter.default !== null
  const label = required || hasDefault ? humanise(name) : `${humanise(name)} (optional)`
  const labelled = { name: `input.${name}`, label, hint: description, required }
  const field = { ...labelled, value: showValue(value), onChange }

  switch (type) {
    case 'document':
      return (
        <DocumentField
          {...labelled}
          isTextOnly={isTextOnly}
          value={documentOf(value)}
          onChange={(document) => onChange(entryOf(document))}
        />
      )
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
