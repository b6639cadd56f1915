import { useState } from 'react'
import { useLocation } from 'wouter'
import type { SavedScope, SkillDetail } from '../../../lib/skills/library/schema.ts'
import { useAction } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { FormDialog, TextField, toast } from '../../ui/index.ts'
import { ScopeField } from '../scope-field.tsx'
import { skillReads } from '../skill-reads.ts'

export function CopyDialog({ detail, onClose }: { detail: SkillDetail; onClose(): void }) {
  const { skill } = detail
  const [, navigate] = useLocation()
  const isBuilder = useSession().rights.includes('build')
  const [title, setTitle] = useState(`${skillTitle(skill)} (copy)`)
  const [name, setName] = useState('')
  const [scope, setScope] = useState<SavedScope>(isBuilder ? 'tenant' : 'user')
  const copy = useAction('POST /api/skills/:id/copy', {
    refreshes: skillReads,
    onSuccess({ id }) {
      toast('This is your copy. You can edit it.')
      navigate(`/skills/${id}`)
    },
  })
  const body = { scope, displayName: title, name: name || undefined, version: skill.version }

  return (
    <FormDialog
      title={`Copy ${skillTitle(skill)}`}
      description={`The copy starts from version ${skill.version}, and does not follow later ones.`}
      submitLabel="Make a copy"
      action={copy}
      onSubmit={() => copy.mutate({ params: { id: detail.id }, body })}
      onClose={onClose}
    >
      <TextField name="displayName" label="Title" required value={title} onChange={setTitle} />
      <TextField
        name="name"
        label="Skill name (optional)"
        hint="It cannot be changed later."
        placeholder={`${skill.name}-copy`}
        spellCheck={false}
        autoCapitalize="none"
        value={name}
        onChange={setName}
      />
      {isBuilder && <ScopeField value={scope} onChange={setScope} />}
    </FormDialog>
  )
}
