import { useState } from 'react'
import type { NewTenant } from '../../../lib/tenants/schema.ts'
import { useAction } from '../../api/index.ts'
import {
  Button,
  ButtonLink,
  Checkbox,
  CopyField,
  Dialog,
  DialogActions,
  FormDialog,
  Notice,
  TextField,
} from '../../ui/index.ts'

const slugFor = (name: string) =>
  name
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 63)
    .replace(/^-|-$/g, '')

function SecretsDialog({ created, onClose }: { created: NewTenant; onClose(): void }) {
  return (
    <Dialog title={`${created.name} is ready`} onClose={onClose}>
      <Notice tone="warning">
        Copy these now, and give them to the owner alone. They are not shown again.
      </Notice>
      <p className="muted">The owner’s sign-in link, which works once:</p>
      <CopyField text={created.signInUrl} label="Copy link" />
      <p className="muted">An API key that acts as the owner:</p>
      <CopyField text={created.apiKey} label="Copy key" />
      <DialogActions>
        <ButtonLink href={`/tenants/${created.slug}`}>Set its limits</ButtonLink>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  )
}

export function NewTenantDialog({ onClose }: { onClose(): void }) {
  const [name, setName] = useState('')
  const [typedSlug, setTypedSlug] = useState<string>()
  const [ownerEmail, setOwnerEmail] = useState('')
  const [sendMail, setSendMail] = useState(true)
  const create = useAction('POST /api/tenants', { refreshes: ['GET /api/operator/tenants'] })
  const slug = typedSlug ?? slugFor(name)

  if (create.data) return <SecretsDialog created={create.data} onClose={onClose} />
  return (
    <FormDialog
      title="New tenant"
      submitLabel="Create"
      action={create}
      onSubmit={() => create.mutate({ body: { name, slug, ownerEmail, sendMail } })}
      onClose={onClose}
    >
      <TextField name="name" label="Name" value={name} onChange={setName} required />
      <TextField
        name="slug"
        label="Address"
        hint={`${location.host}/t/${slug || '…'}. It cannot be changed later.`}
        autoCapitalize="none"
        value={slug}
        onChange={setTypedSlug}
        required
      />
      <TextField
        name="ownerEmail"
        label="Owner’s email"
        type="email"
        value={ownerEmail}
        onChange={setOwnerEmail}
        required
      />
      <Checkbox label="Mail the owner an invitation" checked={sendMail} onChange={setSendMail} />
    </FormDialog>
  )
}
