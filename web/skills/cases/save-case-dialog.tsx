import type { UseQueryResult } from '@tanstack/react-query'
import { useState } from 'react'
import type { CaseDraft } from '../../../lib/studio/cases/schema.ts'
import { useAction } from '../../api/index.ts'
import { Dialog, FormDialog, Loaded, TextField, toast } from '../../ui/index.ts'
import { AssertionRows, assertionOf, rowOf } from './assertion-rows.tsx'
import { CaseAudience } from './case-audience.tsx'

type Props = { runId: string; onClose(): void }
type FormProps = Props & { draft: CaseDraft; skill: NonNullable<CaseDraft['skill']> }

const title = 'Save as a case'

function CaseForm({ runId, draft, skill, onClose }: FormProps) {
  const [name, setName] = useState('')
  const [rows, setRows] = useState(() => draft.assertions.map(rowOf))
  const add = useAction('POST /api/skills/:id/cases', {
    refreshes: ['GET /api/skills/:id/cases'],
    onSuccess() {
      toast(`${skill.name} has a new case.`)
      onClose()
    },
  })
  const body = { runId, name, assertions: rows.map(assertionOf) }
  return (
    <FormDialog
      wide
      title={title}
      description={`Any version of ${skill.name} can then be run on this input. The assertions are suggested by what came out.`}
      submitLabel="Save case"
      action={add}
      isDirty={name !== ''}
      onSubmit={() => add.mutate({ params: { id: skill.id }, body })}
      onClose={onClose}
    >
      <TextField
        name="name"
        label="Name of the case"
        hint={draft.excerpt}
        required
        value={name}
        onChange={setName}
      />
      <AssertionRows output={draft.output} rows={rows} onChange={setRows} />
      <CaseAudience scope={skill.scope} />
    </FormDialog>
  )
}

export function SaveCaseDialog({ draft, ...props }: Props & { draft: UseQueryResult<CaseDraft> }) {
  const { data } = draft
  if (data?.skill) return <CaseForm {...props} draft={data} skill={data.skill} />
  return (
    <Dialog title={title} onClose={props.onClose}>
      <Loaded query={draft}>
        {() => (
          <p className="muted">
            This is no run of a skill in the library, so nothing could keep the case.
          </p>
        )}
      </Loaded>
    </Dialog>
  )
}
