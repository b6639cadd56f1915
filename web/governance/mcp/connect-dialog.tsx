import { useState } from 'react'
import type { Connection } from '../../../lib/tools/mcp/oauth/schema.ts'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { hasCode, useAction } from '../../api/index.ts'
import { Checkbox, CopyField, FormDialog, TextField } from '../../ui/index.ts'

type Props = { entry: Entry; connection: Connection; onClose(): void }

export function ConnectDialog({ entry, connection, onClose }: Props) {
  const { ownClientId, redirectUri } = connection
  const [hasOwnClient, setHasOwnClient] = useState(ownClientId !== null)
  const [clientId, setClientId] = useState(ownClientId ?? '')
  const [clientSecret, setClientSecret] = useState('')
  const [scope, setScope] = useState(connection.ownScope ?? '')

  const start = useAction('POST /api/registry/:id/connection/start', {
    // The content security policy lets no form leave Retinue, nor a redirect after one.
    onSuccess: ({ authorizationUrl }) => location.assign(authorizationUrl),
    onError: (error) => hasCode(error, 'client_required') && setHasOwnClient(true),
  })
  function submit() {
    const client = hasOwnClient && { clientId, clientSecret: clientSecret.trim() || undefined }
    start.mutate({
      params: { id: entry.id },
      body: { ...client, scope: scope.trim() || undefined },
    })
  }

  return (
    <FormDialog
      title={`Connect ${entry.name}`}
      description="You sign in at the server, and come back here. Every agent that has its tools will act as the account that you choose."
      submitLabel="Continue to sign in"
      action={start}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        name="scope"
        label="Scopes (optional)"
        hint="Leave it empty to ask for what the server suggests. Separate scopes with spaces."
        value={scope}
        onChange={setScope}
      />
      <Checkbox
        label="Use a client that I have registered there"
        hint="Otherwise Retinue registers itself, if the server lets it."
        checked={hasOwnClient}
        onChange={setHasOwnClient}
      />
      {hasOwnClient && (
        <>
          <div className="field">
            <span className="field-label">Its redirect address must be</span>
            <CopyField text={redirectUri} label="Copy the redirect address" />
          </div>
          <TextField
            name="clientId"
            label="Client ID"
            required
            value={clientId}
            onChange={setClientId}
          />
          <TextField
            name="clientSecret"
            label="Client secret"
            type="password"
            autoComplete="new-password"
            hint={
              clientId === ownClientId
                ? 'Leave it empty to keep what is stored.'
                : 'If it has one. It cannot be read again.'
            }
            value={clientSecret}
            onChange={setClientSecret}
          />
        </>
      )}
    </FormDialog>
  )
}
