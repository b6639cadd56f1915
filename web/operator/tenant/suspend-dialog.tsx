import { useState } from 'react'
import { limits } from '../../../lib/kernel/limits.ts'
import type { Tenant } from '../../../lib/tenants/schema.ts'
import { useAction } from '../../api/index.ts'
import { FormDialog, TextArea } from '../../ui/index.ts'
import { standingRoutes } from '../standing.tsx'

export function SuspendDialog({ tenant, onClose }: { tenant: Tenant; onClose(): void }) {
  const [message, setMessage] = useState('')
  const suspend = useAction('POST /api/operator/tenants/:slug/suspend', {
    refreshes: standingRoutes,
    onSuccess: onClose,
  })
  return (
    <FormDialog
      danger
      title={`Suspend ${tenant.name}?`}
      description="Its people, keys and webhooks are refused at once, and its schedules are skipped. Background runs wait until you restore it. Nothing is deleted."
      submitLabel="Suspend"
      action={suspend}
      onSubmit={() => suspend.mutate({ params: { slug: tenant.slug }, body: { message } })}
      onClose={onClose}
    >
      <TextArea
        name="message"
        label="Message to its people (optional)"
        hint="Say why, and whom to contact. Every member sees it."
        rows={3}
        maxLength={limits.suspensionMessageChars}
        value={message}
        onChange={setMessage}
      />
    </FormDialog>
  )
}
