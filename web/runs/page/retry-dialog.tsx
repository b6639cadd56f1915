import { useState } from 'react'
import type { RunState } from '../../../lib/runs/views/schema.ts'
import { useAction } from '../../api/index.ts'
import { FormDialog, formatUsd, readUsd } from '../../ui/index.ts'
import { CapField } from '../start/cap-field.tsx'

export function RetryDialog({ state, onClose }: { state: RunState; onClose(): void }) {
  const [cap, setCap] = useState(state.maxCostUsd ?? '')
  const retry = useAction('POST /api/runs/:id/retry', {
    refreshes: ['GET /api/runs/:id/state'],
    onSuccess: onClose,
  })
  return (
    <FormDialog
      title="Retry from the failed step"
      description="Finished steps are kept, and are not paid for again."
      submitLabel="Retry"
      action={retry}
      onSubmit={() =>
        retry.mutate({ params: { id: state.id }, body: { maxCostUsd: readUsd(cap) } })
      }
      onClose={onClose}
    >
      <CapField
        hint={`The ${formatUsd(state.costUsd)} spent so far counts towards it.`}
        value={cap}
        onChange={setCap}
      />
    </FormDialog>
  )
}
