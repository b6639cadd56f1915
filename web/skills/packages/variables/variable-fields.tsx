import '../packages.css'
import type { VariableState } from '../../../../lib/agents/packages/schema.ts'
import { limits } from '../../../../lib/kernel/limits.ts'
import type { Variable } from '../../../../lib/skills/schema.ts'
import { Checkbox, TextArea, TextField } from '../../../ui/index.ts'

/** What has been typed, by name. Null clears a secret. */
export type Typed = ReadonlyMap<string, string | null>

type Declared = Variable & Partial<VariableState>

type FieldProps = {
  variable: Declared
  typed: string | null | undefined
  onChange(typed: string | null | undefined): void
}

function propsOf({ name, required, default: usual }: Declared) {
  const label = required && !usual ? name : `${name} (optional)`
  return { name: `variables.${name}`, label, maxLength: limits.variableChars }
}

function SecretField({ variable, typed, onChange }: FieldProps) {
  const { name, description = '', isSet } = variable
  return (
    <div className="package-secret">
      <TextField
        {...propsOf(variable)}
        type="password"
        autoComplete="new-password"
        hint={`${description} It is encrypted, and never shown again or given to a model.`}
        placeholder={isSet ? 'Set. Type here to replace it' : 'Not set'}
        disabled={typed === null}
        value={typed ?? ''}
        onChange={(text) => onChange(text || undefined)}
      />
      {isSet && (
        <Checkbox
          label={`Remove ${name}`}
          checked={typed === null}
          onChange={(isRemoved) => onChange(isRemoved ? null : undefined)}
        />
      )}
    </div>
  )
}

const PlainField = ({ variable, typed, onChange }: FieldProps) => (
  <TextArea
    {...propsOf(variable)}
    rows={1}
    hint={variable.description}
    placeholder={variable.default && `By default: ${variable.default}`}
    value={typed ?? variable.value ?? ''}
    onChange={(text) => onChange(text === (variable.value ?? '') ? undefined : text)}
  />
)

type Props = { variables: Declared[]; typed: Typed; onChange(typed: Typed): void }

export function VariableFields({ variables, typed, onChange }: Props) {
  function change(name: string, text: string | null | undefined) {
    const next = new Map(typed)
    if (text === undefined) next.delete(name)
    else next.set(name, text)
    onChange(next)
  }

  return variables.map((variable) => {
    const Field = variable.secret ? SecretField : PlainField
    return (
      <Field
        key={variable.name}
        variable={variable}
        typed={typed.get(variable.name)}
        onChange={(text) => change(variable.name, text)}
      />
    )
  })
}
