import './build.css'
import { limits } from '../../lib/kernel/limits.ts'
import { Section, TextArea, TextField } from '../ui/index.ts'
import { DelegatesField } from './delegates-field.tsx'
import { ModelField } from './model-field.tsx'
import { RowList } from './row-list.tsx'
import type { Fields } from './use-draft-agent.ts'

const wording = {
  agent: {
    name: 'Name',
    instructions: 'Instructions',
    instructionsHint: 'What the agent is for, how it should work, and what it must not do.',
  },
  chatAgent: {
    name: 'Persona name',
    instructions: 'Prompt supplement',
    instructionsHint: 'Added to the built-in prompt: who you are, your house style, what to avoid.',
  },
}

type Props = {
  ownId?: string
  kind?: keyof typeof wording
  readOnly?: boolean
  values: Fields
  change(changes: Partial<Fields>): void
}

export function AgentFields({ ownId, kind = 'agent', readOnly, values, change }: Props) {
  const words = wording[kind]
  return (
    <fieldset className="form-sections" disabled={readOnly}>
      <Section title="Identity" description="How people, and agents that delegate to it, know it.">
        <div className="stack">
          <TextField
            name="name"
            label={words.name}
            required
            maxLength={120}
            value={values.name}
            onChange={(name) => change({ name })}
          />
          <TextArea
            name="description"
            label="Description"
            rows={2}
            maxLength={limits.descriptionChars}
            value={values.description}
            onChange={(description) => change({ description })}
          />
        </div>
      </Section>
      <Section title="Behaviour" description="What it is told before every conversation.">
        <div className="stack">
          <TextArea
            name="instructions"
            label={words.instructions}
            hint={words.instructionsHint}
            rows={7}
            value={values.instructions}
            onChange={(instructions) => change({ instructions })}
          />
          <ModelField value={values.model} onChange={(model) => change({ model })} />
        </div>
      </Section>
      {!(readOnly && values.starters.length === 0) && (
        <Section title="Starter prompts" description="Offered in an empty chat.">
          <RowList
            noun="starter"
            rows={values.starters}
            blank={values.starters.length < limits.startersPerAgent ? '' : undefined}
            onChange={(starters) => change({ starters })}
          >
            {(starter, replace, index) => (
              <TextArea
                name={`starters.${index}`}
                label={`Starter ${index + 1}`}
                hideLabel
                required
                rows={1}
                value={starter}
                onChange={replace}
              />
            )}
          </RowList>
        </Section>
      )}
      {!(readOnly && values.delegates.length === 0) && (
        <Section title="Delegates" description="Agents that it may hand a task to.">
          <DelegatesField
            ownId={ownId}
            value={values.delegates}
            onChange={(delegates) => change({ delegates })}
          />
        </Section>
      )}
    </fieldset>
  )
}
