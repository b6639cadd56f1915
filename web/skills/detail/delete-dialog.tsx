import { useLocation } from 'wouter'
import type { SkillHead } from '../../../lib/skills/library/schema.ts'
import { useAction } from '../../api/index.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { FormDialog, toast } from '../../ui/index.ts'

export function DeleteDialog({ skill, onClose }: { skill: SkillHead; onClose(): void }) {
  const [, navigate] = useLocation()
  const remove = useAction('DELETE /api/skills/:id', {
    refreshes: ['GET /api/skill-library', 'GET /api/skills'],
    onSuccess() {
      toast(`${skillTitle(skill)} is deleted.`)
      navigate('/skills', { replace: true })
    },
  })
  return (
    <FormDialog
      danger
      title={`Delete ${skillTitle(skill)}?`}
      submitLabel="Delete"
      action={remove}
      onSubmit={() => remove.mutate({ params: { id: skill.id } })}
      onClose={onClose}
    >
      <p className="muted">
        It goes with all its versions and cases, and cannot be brought back. What it has cost stays
        in the reports.
      </p>
    </FormDialog>
  )
}
