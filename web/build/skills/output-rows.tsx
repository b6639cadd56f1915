import { Checkbox, Select, TextField } from '../../ui/index.ts'
import { RowList } from '../controls/row-list.tsx'
import type { OutputField } from './output-fields.ts'

const types = [
  { value: 'string', label: 'Text' },
  { value: 'number', label: 'Number' },
  { value: 'integer', label: 'Whole number' },
  { value: 'boolean', label: 'Yes or no' },
  { value: 'list', label: 'List of texts' },
] as const

const blank: OutputField = { name: '', type: 'string', description: '', required: true }

export function OutputRows({
  rows,
  onChange,
}: {
  rows: OutputField[]
  onChange(rows: OutputField[]): void
}) {
  // The server cannot catch this: in a schema, the second of two such fields replaces the first.
  const faultOf = ({ name }: OutputField, index: number) =>
    rows.findIndex((row) => row.name === name) < index ? 'Two fields have this name.' : ''

  return (
    <RowList boxed noun="field" rows={rows} blank={blank} onChange={onChange}>
      {(row, replace, index) => (
        <>
          <TextField
            ref={(input) => input?.setCustomValidity(faultOf(row, index))}
            name={`output.${index}.name`}
            label="Name"
            required
            spellCheck={false}
            value={row.name}
            onChange={(name) => replace({ ...row, name })}
          />
          <Select
            name={`output.${index}.type`}
            label="Type"
            options={types}
            value={row.type}
            onChange={(type) => replace({ ...row, type })}
          />
          <div className="row-wide">
            <TextField
              name={`output.${index}.description`}
              label="Hint"
              hideLabel
              placeholder="What the model should put here"
              value={row.description}
              onChange={(description) => replace({ ...row, description })}
            />
            <Checkbox
              label="Required"
              checked={row.required}
              onChange={(required) => replace({ ...row, required })}
            />
          </div>
        </>
      )}
    </RowList>
  )
}
