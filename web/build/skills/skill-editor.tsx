import { useState } from 'react'
import type { AgentDetail } from '../../../lib/agents/schema.ts'
import type { Operation, OperationInput } from '../../../lib/skills/schema.ts'
import { useAction } from '../../api/index.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { Dialog, FormDialog, toast } from '../../ui/index.ts'
import { StaleNotice, withoutStale } from '../stale-notice.tsx'
import { UnsavedGuard } from '../unsaved-guard.tsx'
import { agentReads } from '../use-draft-agent.ts'
import { SkillFields } from './skill-fields.tsx'
import { formOf, skillOf } from './skill-form.ts'

const blank: OperationInput = {
  name: '',
  description: '',
  template: '',
  parameters: [],
  output: { type: 'text' },
  invocableBy: 'both',
}

type Props = { agent: AgentDetail; skill?: Operation; readOnly: boolean; onClose(): void }

export function SkillEditor({ agent, skill, readOnly, onClose }: Props) {
  const saved = skill ?? blank
  const [form, setForm] = useState(() => formOf(saved))
  const save = useAction('POST /api/agents/:id/skills', {
    refreshes: agentReads,
    onSuccess({ name, version }) {
      toast(`Version ${version} of ${name} is in the draft.`)
      onClose()
    },
  })

  const title = skill ? skillTitle(skill) : 'New skill'
  const fields = (
    <fieldset className="stack skill-editor" disabled={readOnly}>
      <SkillFields
        form={form}
        isNew={!skill}
        takenNames={agent.skills.map(({ name }) => name)}
        savedOutput={saved.output}
        change={(changes) => setForm({ ...form, ...changes })}
      />
    </fieldset>
  )
  if (readOnly) {
    return (
      <Dialog wide title={title} onClose={onClose}>
        {fields}
      </Dialog>
    )
  }

  const isDirty = JSON.stringify(form) !== JSON.stringify(formOf(saved))
  const body = { ...skillOf(form, saved), revision: agent.revision }
  return (
    <>
      <FormDialog
        wide
        title={title}
        submitLabel="Save skill"
        action={withoutStale(save)}
        onSubmit={() => save.mutate({ params: { id: agent.id }, body })}
        isDirty={isDirty}
        onClose={onClose}
      >
        <StaleNotice action={save} />
        {fields}
      </FormDialog>
      {isDirty && <UnsavedGuard />}
    </>
  )
}
