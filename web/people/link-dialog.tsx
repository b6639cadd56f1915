import type { Person } from '../../lib/tenants/schema.ts'
import { useAction } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { Button, CopyField, Dialog, DialogActions, FormDialog, Notice, Time } from '../ui/index.ts'

type Props = { person: Person; unmailed?: boolean; onClose(): void }

export function LinkDialog({ person, unmailed, onClose }: Props) {
  const isMe = person.id === useSession().id
  const link = useAction('POST /api/people/:id/sign-in-link')
  const title = `Sign-in link for ${person.name}`

  if (link.data) {
    return (
      <Dialog title={title} onClose={onClose}>
        <CopyField text={link.data.url} label="Copy link" />
        <p className="muted">
          Send it to {person.email} alone. It works once, and expires{' '}
          <Time at={link.data.expiresAt} />.
        </p>
        <DialogActions>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </DialogActions>
      </Dialog>
    )
  }

  return (
    <FormDialog
      title={title}
      submitLabel="Make a link"
      action={link}
      onSubmit={() => link.mutate({ params: { id: person.id } })}
      onClose={onClose}
    >
      {unmailed && (
        <Notice tone="warning" title="The invitation could not be mailed">
          They are added all the same. Pass a link on to them yourself.
        </Notice>
      )}
      <p className="muted">
        Whoever opens the link is signed in as {person.email}, so making one goes in the audit log.
        {person.signedInAt && !isMe && ' They are also told by mail.'}
      </p>
    </FormDialog>
  )
}
