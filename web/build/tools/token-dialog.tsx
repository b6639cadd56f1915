import { useState } from 'react'
import type { AgentCredential } from '../../../lib/agents/tools/schema.ts'
import type { Entry } from '../../../lib/tools/registry/schema.ts'
import { useAction } from '../../api/index.ts'
import { credentialOf, noToken, TokenFields } from '../../governance/registry/token-fields.tsx'
import { FormDialog, toast } from '../../ui/index.ts'
import { tokenNeedOf } from './grants.ts'

type Props = {
  agentId: string
  entry: Entry
  onSaved(saved: AgentCredential): void
  onClose(): void
}

export function TokenDialog({ agentId, entry, onSaved, onClose }: Props) {
  const [typed, setTyped] = useState(noToken)
  const save = useAction('PUT /api/agents/:id/credentials/:entryId', {
    refreshes: ['GET /api/agents/:id/tools'],
    onSuccess(saved) {
      toast('Token saved.')
      onSaved(saved)
      onClose()
    },
  })
  const params = { id: agentId, entryId: entry.id }
  return (
    <FormDialog
      title={`Token for ${entry.name}`}
      description={`It is sent only to ${entry.host}, and holds from the next call.`}
      submitLabel="Save"
      action={save}
      onSubmit={() => save.mutate({ params, body: credentialOf(typed) })}
      onClose={onClose}
    >
      <TokenFields isPassword={tokenNeedOf(entry)?.isPassword} value={typed} onChange={setTyped} />
    </FormDialog>
  )
}
