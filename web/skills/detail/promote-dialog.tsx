import type { SkillHead } from '../../../lib/skills/library/schema.ts'
import { useAction } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { FormDialog, toast } from '../../ui/index.ts'
import { skillReads } from '../skill-reads.ts'

export function PromoteDialog({ skill, onClose }: { skill: SkillHead; onClose(): void }) {
  const { id, tenant } = useSession()
  const promote = useAction('POST /api/skills/:id/promote', {
    refreshes: skillReads,
    onSuccess({ warnings }) {
      const said = [`It now belongs to ${tenant.name}.`, ...warnings.map(({ message }) => message)]
      toast(said.join(' '))
      onClose()
    },
  })
  const input = { params: { id: skill.id }, body: { basedOn: skill.latestVersion } }
  return (
    <FormDialog
      title={`Promote ${skillTitle(skill)}?`}
      submitLabel="Promote"
      action={promote}
      onSubmit={() => promote.mutate(input)}
      onClose={onClose}
    >
      <p className="muted">
        It becomes a skill of {tenant.name}, with its versions and cases, and every builder can edit
        it.{' '}
        {skill.ownerId === id
          ? 'It leaves your chats until it is on an agent that you use.'
          : 'Its owner keeps a personal copy.'}
      </p>
    </FormDialog>
  )
}
