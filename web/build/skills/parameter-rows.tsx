import { limits } from '../../../lib/kernel/limits.ts'
import { Checkbox, Select, TextArea, TextField } from '../../ui/index.ts'
import { RowList } from '../row-list.tsx'
import { choicesOf, type ParameterRow } from './skill-form.ts'

const types = [
  { value: 'string', label: 'Text' },
  { value: 'document', label: 'Document' },
  { value: 'integer', label: 'Whole number' },
  { value: 'enum', label: 'Choice' },
  { value: 'boolean', label: 'Yes or no' },
] as const

const blank: ParameterRow = {
  name: '',
  type: 'string',
  required: true,
  description: '',
  default: '',
  values: '',
}

type RowProps = { row: ParameterRow; path: string; change(changes: Partial<ParameterRow>): void }

function DefaultField({ row, path, change }: RowProps) {
  const field = {
    name: `${path}.default`,
    label: 'Default',
    value: row.default,
    onChange: (text: string) => change({ default: text }),
  }
  const none = { value: '', label: 'None' }
  if (row.type === 'boolean') {
    return (
      <Select
        {...field}
        options={[none, { value: 'true', label: 'Yes' }, { value: 'false', label: 'No' }]}
      />
    )
  }
  if (row.type === 'enum') {
    return (
      <Select
        {...field}
        options={[none, ...choicesOf(row).map((value) => ({ value, label: value }))]}
      />
    )
  }
  if (row.type === 'integer') return <TextField {...field} type="number" placeholder="None" />
  return <TextArea {...field} rows={1} placeholder="None" />
}

function Row(props: RowProps) {
  const { row, path, change } = props

  function changeChoices(values: string) {
    const keepsDefault = choicesOf({ ...row, values }).includes(row.default)
    change({ values, default: keepsDefault ? row.default : '' })
  }

  return (
    <>
      <TextField
        name={`${path}.name`}
        label="Name"
        required
        spellCheck={false}
        value={row.name}
        onChange={(name) => change({ name })}
      />
      <Select
        name={`${path}.type`}
        label="Type"
        options={types}
        value={row.type}
        onChange={(type) => change({ type, default: '' })}
      />
      <DefaultField {...props} />
      {row.type === 'enum' && (
        <div className="row-wide">
          <TextArea
            name={`${path}.values`}
            label="Choices, one to a line"
            rows={2}
            required
            value={row.values}
            onChange={changeChoices}
          />
        </div>
      )}
      <div className="row-wide">
        <TextField
          name={`${path}.description`}
          label="Hint"
          hideLabel
          placeholder="A hint for whoever fills it in"
          value={row.description}
          onChange={(description) => change({ description })}
        />
        <Checkbox
          label="Required"
          checked={row.required}
          onChange={(required) => change({ required })}
        />
      </div>
    </>
  )
}

export function ParameterRows({
  rows,
  onChange,
}: {
  rows: ParameterRow[]
  onChange(rows: ParameterRow[]): void
}) {
  return (
    <RowList
      noun="parameter"
      rows={rows}
      blank={rows.length < limits.parametersPerSkill ? blank : undefined}
      onChange={onChange}
    >
      {(row, replace, index) => (
        <Row
          row={row}
          path={`parameters.${index}`}
          change={(changes) => replace({ ...row, ...changes })}
        />
      )}
    </RowList>
  )
}
