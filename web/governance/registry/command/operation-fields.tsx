import type { CommandOperation } from '../../../../lib/tools/commands/schema.ts'
import { Checkbox, Select, TextArea, TextField, useFault } from '../../../ui/index.ts'
import { ArgumentRows } from './argument-rows.tsx'
import { describeCommand } from './command-words.ts'
import { ParameterRows } from './parameter-rows.tsx'
import { withParameters } from './with-parameters.ts'

type Props = {
  path: string
  program: string
  operation: CommandOperation
  onChange(operation: CommandOperation): void
}

function StandardInput({ path, operation, onChange }: Props) {
  const names = new Set(operation.parameters.map(({ name }) => name).filter(Boolean))
  if (names.size === 0) return null

  function choose(stdin: string) {
    const others = operation.arguments.filter((each) => 'word' in each || each.parameter !== stdin)
    onChange({ ...operation, stdin: stdin || undefined, arguments: others })
  }
  const options = [...names].map((name) => ({ value: name, label: `The value of ${name}` }))
  return (
    <Select
      name={`${path}.stdin`}
      label="Standard input"
      options={[{ value: '', label: 'None' }, ...options]}
      value={operation.stdin ?? ''}
      onChange={choose}
    />
  )
}

/** One way of running the program, which becomes one tool. */
export function OperationFields(props: Props) {
  const { path, program, operation, onChange } = props
  const change = (changes: Partial<CommandOperation>) => onChange({ ...operation, ...changes })
  const fault = useFault(`${path}.parameters`)
  return (
    <div className="stack command-operation">
      <TextField
        name={`${path}.name`}
        label="Operation name"
        required
        spellCheck={false}
        placeholder="Such as recent_commits"
        value={operation.name}
        onChange={(name) => change({ name })}
      />
      <TextArea
        name={`${path}.description`}
        label="What it does"
        hint="A model reads this to decide when to call it."
        rows={2}
        required
        value={operation.description}
        onChange={(description) => change({ description })}
      />
      <Checkbox
        label="It changes something"
        hint="Then each call asks a person first, unless a rule says otherwise."
        checked={operation.writes}
        onChange={(writes) => change({ writes })}
      />
      <fieldset className="field-group">
        <legend>Parameters</legend>
        <p className={fault ? 'field-fault' : 'field-hint'}>
          {fault ?? 'The values that a model may choose.'}
        </p>
        <ParameterRows
          path={`${path}.parameters`}
          rows={operation.parameters}
          onChange={(parameters) => onChange(withParameters(operation, parameters))}
        />
      </fieldset>
      <fieldset className="field-group">
        <legend>Arguments</legend>
        <p className="field-hint">In this order. Each stays one word, whatever it holds.</p>
        <ArgumentRows
          path={`${path}.arguments`}
          parameters={operation.parameters}
          rows={operation.arguments}
          onChange={(list) => change({ arguments: list })}
        />
      </fieldset>
      <StandardInput {...props} />
      <figure className="command-preview" aria-label="The command">
        <code>{describeCommand(program, operation)}</code>
      </figure>
    </div>
  )
}
