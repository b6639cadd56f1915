import type { Parameter } from '../../../lib/skills/schema.ts'
import { humanise } from '../../chat/skills/skill-input.ts'
import { Select, TextField } from '../../ui/index.ts'
import type { InputOrigin } from './trigger-draft.ts'

type Origins = Map<string, InputOrigin>
type Props = { inputs: Parameter[]; origins: Origins; onChange(origins: Origins): void }

const choices = [
  { value: 'form', label: 'A value that I set' },
  { value: 'field', label: 'A field of the payload' },
  { value: 'whole', label: 'The whole payload' },
] as const

const choicesFor = ({ type }: Parameter) =>
  type === 'string' || type === 'document' ? choices : choices.slice(0, 2)

/** Says for each typed input whether the payload fills it, and from where. */
export function PayloadFields({ inputs, origins, onChange }: Props) {
  function set(name: string, origin: InputOrigin | undefined) {
    const changed = new Map(origins)
    if (origin) changed.set(name, origin)
    else changed.delete(name)
    onChange(changed)
  }

  return inputs.map((parameter) => {
    const { name } = parameter
    const origin = origins.get(name)
    const path = origin?.path || name
    return (
      <div key={name} className="payload-row">
        <Select
          name={`origins.${name}`}
          label={`${humanise(name)} comes from`}
          options={choicesFor(parameter)}
          value={origin?.from ?? 'form'}
          onChange={(from) => set(name, from === 'form' ? undefined : { from, path })}
        />
        {origin?.from === 'field' && (
          <TextField
            name={`source.inputPaths.${name}`}
            label={`Field for ${humanise(name).toLowerCase()}`}
            hint="Dots lead into nested fields: order.items.0.name"
            required
            spellCheck={false}
            value={origin.path}
            onChange={(typed) => set(name, { from: 'field', path: typed })}
          />
        )}
      </div>
    )
  })
}
