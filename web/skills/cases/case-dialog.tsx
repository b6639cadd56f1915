import '../../chat/skills/skills.css'
import { useState } from 'react'
import type { Case } from '../../../lib/skills/cases/schema.ts'
import type { SkillScope } from '../../../lib/skills/library/schema.ts'
import type { Operation } from '../../../lib/skills/schema.ts'
import { useAction, useApi } from '../../api/index.ts'
import { ParameterField } from '../../chat/skills/parameter-field.tsx'
import { type Entries, entriesOf, inputOf } from '../../chat/skills/skill-input.ts'
import { Dialog, FormDialog, Loaded, Notice, TextField } from '../../ui/index.ts'
import { AssertionRows, assertionOf, rowOf } from './assertion-rows.tsx'
import { CaseAudience } from './case-audience.tsx'

type Props = { skill: Operation; scope: SkillScope; onClose(): void }

/** Adds a case, or changes the one that it is given. */
export function CaseDialog({ skill, scope, before, onClose }: Props & { before?: Case }) {
  const { id, parameters } = skill
  const [name, setName] = useState(before?.name ?? '')
  const [edits, setEdits] = useState<Entries>(new Map())
  const [rows, setRows] = useState(() => before?.assertions.map(rowOf) ?? [])
  const [firstRows] = useState(rows)
  const whenSaved = { refreshes: ['GET /api/skills/:id/cases'], onSuccess: onClose } as const
  const add = useAction('POST /api/skills/:id/cases', whenSaved)
  const edit = useAction('PATCH /api/skills/:id/cases/:caseId', whenSaved)

  const entries = new Map([...entriesOf(parameters, before?.input), ...edits])
  const retired = Object.keys(before?.input ?? {}).filter((key) => !entries.has(key))

  function save() {
    const input = inputOf(parameters, entries)
    const body = { name, assertions: rows.map(assertionOf) }
    if (!before) return add.mutate({ params: { id }, body: { ...body, input } })
    // An input that is left alone stays as it is, though it may be for an older version.
    const changes = { ...body, input: edits.size > 0 ? input : undefined }
    edit.mutate({
      params: { id, caseId: before.id },
      body: { ...changes, revision: before.revision },
    })
  }

  return (
    <FormDialog
      wide
      title={before ? 'Edit the case' : 'Add a case'}
      submitLabel="Save case"
      action={before ? edit : add}
      isDirty={edits.size > 0 || name !== (before?.name ?? '') || rows !== firstRows}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField name="name" label="Name of the case" required value={name} onChange={setName} />
      {retired.length > 0 && (
        <Notice>
          It also has values for {retired.join(', ')}, which the latest version does not take.
          Changing the input drops them.
        </Notice>
      )}
      <div className="skill-fields">
        {parameters.map((parameter) => (
          <ParameterField
            key={parameter.name}
            parameter={parameter}
            value={entries.get(parameter.name) ?? ''}
            onChange={(entry) => setEdits(new Map(edits).set(parameter.name, entry))}
          />
        ))}
      </div>
      <AssertionRows output={skill.output} rows={rows} onChange={setRows} />
      {!before && <CaseAudience scope={scope} />}
    </FormDialog>
  )
}

/** A list holds no inputs, so the case is read when it is opened. */
export function EditCaseDialog({ caseId, ...props }: Props & { caseId: string }) {
  const example = useApi('GET /api/skills/:id/cases/:caseId', {
    params: { id: props.skill.id, caseId },
    options: { staleTime: Number.POSITIVE_INFINITY, gcTime: 0 },
  })
  if (example.data) return <CaseDialog {...props} before={example.data} />
  return (
    <Dialog wide title="Edit the case" onClose={props.onClose}>
      <Loaded query={example}>{() => null}</Loaded>
    </Dialog>
  )
}
