import { BookOpen, KeyRound } from 'lucide-react'
import { useState } from 'react'
import type { Trigger } from '../../../lib/channels/triggers/schema.ts'
import { limits } from '../../../lib/kernel/limits.ts'
import { useAction } from '../../api/index.ts'
import {
  Button,
  Card,
  Checkbox,
  CopyField,
  FormDialog,
  Notice,
  Section,
  Time,
} from '../../ui/index.ts'
import { refreshes } from '../refreshes.ts'
import { SecretDialog } from '../secret-dialog.tsx'
import { SigningDialog } from './signing-dialog.tsx'

type Webhook = NonNullable<Trigger['webhook']>

function NewSecretDialog(props: { id: string; webhook: Webhook; onClose(): void }) {
  const { id, webhook, onClose } = props
  const [keepPrevious, setKeepPrevious] = useState(false)
  const rotate = useAction('POST /api/triggers/:id/secret', { refreshes })

  if (rotate.data) {
    return (
      <SecretDialog title="The new secret" url={webhook.url} {...rotate.data} onClose={onClose} />
    )
  }
  return (
    <FormDialog
      title="Make a new secret?"
      description="Deliveries must be signed with it from then on."
      submitLabel="Make secret"
      action={rotate}
      onSubmit={() => rotate.mutate({ params: { id }, body: { keepPrevious } })}
      onClose={onClose}
    >
      {webhook.secretMadeAt && (
        <Checkbox
          label={`Accept the present one for ${limits.previousSecretHours} more hours`}
          hint="The sender then has time to change over. Leave this off if the secret has leaked."
          checked={keepPrevious}
          onChange={setKeepPrevious}
        />
      )}
    </FormDialog>
  )
}

function SecretState({ secretMadeAt, previousSecretEndsAt }: Webhook) {
  if (!secretMadeAt) {
    return (
      <Notice tone="warning">
        It lost its secret when it was handed over, and refuses deliveries until it has a new one.
      </Notice>
    )
  }
  return (
    <p className="muted small">
      Secret made: <Time at={secretMadeAt} />
      {previousSecretEndsAt && (
        <>
          . The one before it ends <Time at={previousSecretEndsAt} />.
        </>
      )}
    </p>
  )
}

export function WebhookCard({
  id,
  webhook,
  isOwn,
}: {
  id: string
  webhook: Webhook
  isOwn: boolean
}) {
  const [dialog, setDialog] = useState<'signing' | 'secret'>()
  const close = () => setDialog(undefined)
  return (
    <Card>
      <Section title="Webhook">
        <CopyField text={webhook.url} label="Copy URL" />
        <SecretState {...webhook} />
        <div className="row">
          <Button size="small" icon={BookOpen} onClick={() => setDialog('signing')}>
            How to sign
          </Button>
          {isOwn && (
            <Button size="small" icon={KeyRound} onClick={() => setDialog('secret')}>
              New secret
            </Button>
          )}
        </div>
      </Section>
      {dialog === 'signing' && <SigningDialog url={webhook.url} onClose={close} />}
      {dialog === 'secret' && <NewSecretDialog id={id} webhook={webhook} onClose={close} />}
    </Card>
  )
}
