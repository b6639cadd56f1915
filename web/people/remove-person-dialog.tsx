import type { Person } from '../../lib/tenants/schema.ts'
import { useAction } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { FormDialog, toast } from '../ui/index.ts'
import { LeaveDialog } from './leave-dialog.tsx'

type Props = { person: Person; onLeftBehind(): void; onClose(): void }

export function RemovePersonDialog({ person, onLeftBehind, onClose }: Props) {
  const session = useSession()
  const remove = useAction('DELETE /api/people/:id', {
    refreshes: ['GET /api/people', 'GET /api/former-people'],
    onSuccess({ keys, agents, triggers }) {
      toast(`Removed ${person.name}`)
      if (keys.length + agents.length + triggers.length > 0) onLeftBehind()
      else onClose()
    },
  })

  if (person.id === session.id) return <LeaveDialog onClose={onClose} />
  return (
    <FormDialog
      title={`Remove ${person.name}?`}
      submitLabel="Remove"
      danger
      action={remove}
      onSubmit={() => remove.mutate({ params: { id: person.id } })}
      onClose={onClose}
    >
      <p className="muted">
        They lose access at once, and inviting them again does not bring their threads back. You can
        then transfer or revoke the keys, agents and triggers that they own.
      </p>
    </FormDialog>
  )
}
