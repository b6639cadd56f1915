import type { Output } from '../../../lib/skills/schema.ts'
import { Notice, Section, Select, TextArea, TextField } from '../../ui/index.ts'
import { ParameterRows } from '../parameters/parameter-rows.tsx'
import { OutputRows } from './output-rows.tsx'
import type { SkillForm } from './skill-form.ts'

const outputTypes = [
  { value: 'text', label: 'Text' },
  { value: 'structured', label: 'Named fields' },
  { value: 'list', label: 'A list' },
  { value: 'boolean', label: 'Yes or no' },
] as const

const callers = [
  { value: 'both', label: 'People and the agent' },
  { value: 'user', label: 'Only people' },
  { value: 'agent', label: 'Only the agent' },
] as const

type Props = {
  form: SkillForm
  isNew: boolean
  /** The names that a new skill may not have, as saving under one would replace that skill. */
  takenNames: string[]
  savedOutput: Output
  change(changes: Partial<SkillForm>): void
}

export function SkillFields({ form, isNew, takenNames, savedOutput, change }: Props) {
  const nameFault =
    isNew && takenNames.includes(form.name) ? 'The agent has a skill of this name.' : ''
  const placeholders = form.parameters.flatMap(({ name }) => (name ? `{{${name}}}` : []))
  const rows = form.outputType === 'structured' ? form.outputFields : undefined
  const keepsSchema = !rows && form.outputType === savedOutput.type && savedOutput.schema

  return (
    <>
      <div className="columns">
        <TextField
          ref={(input) => input?.setCustomValidity(nameFault)}
          name="name"
          label="Skill name"
          hint="How the API and the cost page know it."
          placeholder="review.contract"
          required
          spellCheck={false}
          disabled={!isNew}
          value={form.name}
          onChange={(name) => change({ name })}
        />
        <TextField
          name="displayName"
          label="Title (optional)"
          hint="How people see it in the chat."
          value={form.displayName}
          onChange={(displayName) => change({ displayName })}
        />
      </div>
      <TextArea
        name="description"
        label="What it does"
        hint="The agent reads this to decide when to use the skill."
        rows={1}
        required
        value={form.description}
        onChange={(description) => change({ description })}
      />
      <Section title="Parameters">
        <ParameterRows
          noun="parameter"
          rows={form.parameters}
          onChange={(parameters) => change({ parameters })}
        />
      </Section>
      <TextArea
        name="template"
        label="Prompt"
        hint={`Write a parameter where its value belongs: ${placeholders.join(', ') || '{{name}}'}`}
        rows={5}
        required
        value={form.template}
        onChange={(template) => change({ template })}
      />
      <div className="columns">
        <Select
          name="output.type"
          label="Output"
          options={outputTypes}
          value={form.outputType}
          onChange={(outputType) => change({ outputType })}
        />
        <Select
          name="invocableBy"
          label="Who may run it"
          options={callers}
          value={form.invocableBy}
          onChange={(invocableBy) => change({ invocableBy })}
        />
      </div>
      {rows && (
        <Section title="Output fields">
          <OutputRows rows={rows} onChange={(outputFields) => change({ outputFields })} />
        </Section>
      )}
      {keepsSchema && (
        <Notice>
          This output has a schema that the form cannot show. Saving keeps it as it is.
        </Notice>
      )}
    </>
  )
}
