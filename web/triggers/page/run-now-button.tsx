import { Play } from 'lucide-react'
import { useState } from 'react'
import type { Trigger } from '../../../lib/channels/triggers/schema.ts'
import { useAction } from '../../api/index.ts'
import { Button, FormDialog, TextArea, toast, toastError } from '../../ui/index.ts'
import { refreshes } from '../refreshes.ts'

/** A schedule runs at one press. A webhook first asks for a payload to try. */
export function RunNowButton({ trigger: { id, webhook } }: { trigger: Trigger }) {
  const [isAsking, setAsking] = useState(false)
  const [payload, setPayload] = useState('')
  const fire = useAction('POST /api/triggers/:id/firings', {
    refreshes,
    onSuccess({ cause }) {
      if (cause) return toastError(new Error(`No run started. ${cause.detail}`))
      toast('Started a run')
      setAsking(false)
    },
    onError: webhook ? undefined : toastError,
  })
  const send = () => fire.mutate({ params: { id }, body: { payload } })

  return (
    <>
      <Button
        variant="primary"
        icon={Play}
        busy={fire.isPending && !isAsking}
        onClick={webhook ? () => setAsking(true) : send}
      >
        Run now
      </Button>
      {isAsking && (
        <FormDialog
          title="Run now"
          description="This starts a real run, as a delivery would."
          submitLabel="Start run"
          action={fire}
          onSubmit={send}
          onClose={() => setAsking(false)}
        >
          <TextArea
            name="payload"
            label="Payload (optional)"
            hint="Paste an example of what the sender delivers."
            rows={8}
            spellCheck={false}
            value={payload}
            onChange={setPayload}
          />
        </FormDialog>
      )}
    </>
  )
}
