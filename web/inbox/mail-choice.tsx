import { useAction, useApi } from '../api/index.ts'
import { Checkbox, toast, toastError } from '../ui/index.ts'

export function MailChoice() {
  const settings = useApi('GET /api/notifications/settings')
  const save = useAction('PUT /api/notifications/settings', {
    refreshes: ['GET /api/notifications/settings'],
    onSuccess: ({ mail }) => toast(mail ? 'Mail is on.' : 'Mail is off.'),
    onError: toastError,
  })
  if (!settings.data) return null

  return (
    <Checkbox
      label="Also notify me by mail"
      checked={save.isPending ? save.variables.body.mail : settings.data.mail}
      onChange={(mail) => save.mutate({ body: { mail } })}
    />
  )
}
