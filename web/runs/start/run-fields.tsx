import '../../chat/skills/skills.css'
import { ParameterField } from '../../chat/skills/parameter-field.tsx'
import { TextArea } from '../../ui/index.ts'
import { CapField } from './cap-field.tsx'
import type { RunDraft, Runnable } from './run-draft.ts'

type Props = { agent: Runnable; draft: RunDraft; onChange(draft: RunDraft): void }

/** The task, the typed inputs and the cap, named `text`, `input.<name>` and `maxCostUsd`. */
export function RunFields({ agent, draft, onChange }: Props) {
  const { inputs, takesTask } = agent
  return (
    <>
      {takesTask && (
        <TextArea
          name="text"
          label="Task"
          placeholder="What should be done, and what should come back?"
          required={inputs.length === 0}
          value={draft.text}
          onChange={(text) => onChange({ ...draft, text })}
        />
      )}
      {inputs.length > 0 && (
        <div className="skill-fields">
          {inputs.map((parameter) => (
            <ParameterField
              key={parameter.name}
              parameter={parameter}
              isTextOnly={agent.readsDocuments === false}
              value={draft.entries.get(parameter.name) ?? ''}
              onChange={(entry) =>
                onChange({ ...draft, entries: new Map(draft.entries).set(parameter.name, entry) })
              }
            />
          ))}
        </div>
      )}
      <CapField value={draft.cap} onChange={(cap) => onChange({ ...draft, cap })} />
    </>
  )
}
