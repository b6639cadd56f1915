import '../guidance.css'
import { limits } from '../../../../lib/kernel/limits.ts'
import { type GuidanceFields, tokensOf } from '../../../../lib/skills/guidance/schema.ts'
import { TextField } from '../../../ui/index.ts'
import { InstructionsField } from './instructions-field.tsx'

/** The priority is held as typed, so that it can be blank for a moment. */
export type GuidanceDraft = Omit<GuidanceFields, 'priority'> & { priority: string }

export const draftOf = (fields?: GuidanceFields): GuidanceDraft => ({
  name: fields?.name ?? '',
  instructions: fields?.instructions ?? '',
  priority: String(fields?.priority ?? 0),
})

export const savedOf = ({ name, instructions, priority }: GuidanceDraft): GuidanceFields => ({
  name,
  instructions,
  priority: Number(priority),
})

type Props = {
  /** The path of the fields in the request's body. */
  prefix?: string
  values: GuidanceDraft
  change(changes: Partial<GuidanceDraft>): void
}

export function GuidanceFormFields({ prefix = '', values, change }: Props) {
  return (
    <>
      <div className="guidance-heading">
        <TextField
          name={`${prefix}name`}
          label="Name"
          hint="Its heading in the prompt."
          dir="auto"
          required
          value={values.name}
          onChange={(name) => change({ name })}
        />
        <TextField
          name={`${prefix}priority`}
          label="Priority"
          hint={`0 to ${limits.guidancePriority}. The highest is first.`}
          type="number"
          min={0}
          max={limits.guidancePriority}
          value={values.priority}
          onChange={(priority) => change({ priority })}
        />
      </div>
      <InstructionsField
        name={`${prefix}instructions`}
        value={values.instructions}
        tokens={tokensOf(values)}
        onChange={(instructions) => change({ instructions })}
      />
    </>
  )
}
