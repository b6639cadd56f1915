import { useState } from 'react'
import { newIdempotencyKey, queryClient, useAction, useApi } from '../../api/index.ts'
import { CallCost } from '../../costs/call/call-cost.tsx'
import { FormDialog, Loaded, readUsd, TextField, Time, toast } from '../../ui/index.ts'

const wholeId = /call_\w{26}\b/

type Props = { slug: string; callId: string; onClose(): void }

/** The call comes in a link from the tenant's finance people, or from the provider's logs. */
export function CorrectCallDialog({ slug, callId, onClose }: Props) {
  const [pasted, setPasted] = useState(callId)
  const [cost, setCost] = useState('')
  const [reason, setReason] = useState('')
  const [key] = useState(newIdempotencyKey)
  const params = { slug, id: wholeId.exec(pasted)?.[0] ?? pasted.trim() }
  const enabled = wholeId.test(params.id)
  const call = useApi('GET /api/tenants/:slug/calls/:id', { params, options: { enabled } })
  const correct = useAction('POST /api/tenants/:slug/calls/:id/corrections', {
    onSuccess() {
      // Any figure on the screen may have changed.
      void queryClient.invalidateQueries()
      toast('The correction is booked.')
      onClose()
    },
  })
  const body = { costUsd: readUsd(cost) ?? '', reason, revision: call.data?.revision }

  return (
    <FormDialog
      title="Correct a call"
      description="The difference is booked today, on the tenant’s bill and its budgets."
      submitLabel="Book the correction"
      action={correct}
      onSubmit={() => correct.mutate({ params, body, headers: { 'Idempotency-Key': key } })}
      onClose={onClose}
    >
      <TextField
        name="id"
        label="Call"
        hint="The link that the tenant sent, or an id from the provider’s logs."
        placeholder="call_…"
        required
        value={pasted}
        onChange={setPasted}
      />
      {enabled && (
        <Loaded query={call}>
          {(found) => (
            <>
              <p className="muted">
                To {found.model.label}, <Time at={found.at} />
              </p>
              <CallCost call={found} />
            </>
          )}
        </Loaded>
      )}
      <TextField
        name="costUsd"
        label="The right cost, in USD"
        hint="What the tenant should pay for it, markup included."
        inputMode="decimal"
        required
        value={cost}
        onChange={setCost}
      />
      <TextField
        name="reason"
        label="Reason"
        hint="The tenant’s finance people read this."
        required
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  )
}
