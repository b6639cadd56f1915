import { useSession } from '../../../app/session.ts'
import { TextArea, TextField } from '../../../ui/index.ts'
import { ScopeField } from '../../scope-field.tsx'
import type { StepProps } from '../skill-form.ts'
import { suggestName } from '../suggest-name.ts'

type Props = StepProps & { isNew: boolean; agentSlug?: string }

export function NameStep({ form, change, isNew, agentSlug }: Props) {
  const { rights } = useSession()

  function changeTitle(displayName: string) {
    const followsTitle = isNew && form.name === suggestName(form.displayName, agentSlug)
    change({ displayName, ...(followsTitle && { name: suggestName(displayName, agentSlug) }) })
  }

  return (
    <>
      <div className="columns">
        <TextField
          name="displayName"
          label="Title"
          hint="How people see it in the chat."
          placeholder="Rate ticket"
          value={form.displayName}
          onChange={changeTitle}
        />
        <TextField
          name="name"
          label="Skill name"
          hint={
            isNew
              ? 'What follows the slash in a chat. It cannot be changed later.'
              : 'Callers and cost reports rely on it, so it stays.'
          }
          placeholder="rate.ticket"
          required
          spellCheck={false}
          autoCapitalize="none"
          disabled={!isNew}
          value={form.name}
          onChange={(name) => change({ name })}
        />
      </div>
      <TextArea
        name="description"
        label="What it does"
        hint="An agent reads this to decide when to use the skill."
        placeholder="Rates how urgent a support ticket is, and says why."
        rows={2}
        required
        value={form.description}
        onChange={(description) => change({ description })}
      />
      {isNew && !agentSlug && rights.includes('build') && (
        <div className="choices-in-columns">
          <ScopeField value={form.scope} onChange={(scope) => change({ scope })} />
        </div>
      )}
    </>
  )
}
