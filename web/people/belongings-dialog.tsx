import { AlarmClock, Bot, KeyRound, PackageCheck, Webhook } from 'lucide-react'
import { useState } from 'react'
import type { Belongings } from '../../lib/lifecycle/schema.ts'
import { api, useAll, useApi } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { Button, Dialog, DialogActions, Empty, Loaded, Notice, Select } from '../ui/index.ts'
import { Belonging } from './belonging.tsx'
import { sortedByName } from './by-name.ts'
import { roleLabels } from './roles.ts'

function BelongingList({ keys, agents, triggers }: Belongings) {
  const [ownerId, setOwnerId] = useState(useSession().id)
  const people = sortedByName(useAll('GET /api/people').data ?? [])
  const transfer = (id: string) => ({ params: { id }, body: { ownerId } })

  if (keys.length + agents.length + triggers.length === 0) {
    return <Empty icon={PackageCheck} title="Nothing is left to hand over" />
  }
  return (
    <>
      {keys.length > 0 && (
        <Notice tone="warning">
          They may still know a key's secret, and a transfer does not change it. Revoke any key that
          you can do without or replace.
        </Notice>
      )}
      <Select
        name="ownerId"
        label="Transfer to"
        value={ownerId}
        options={people.map(({ id, name }) => ({ value: id, label: name }))}
        onChange={setOwnerId}
      />
      <ul>
        {keys.map(({ id, name, role }) => (
          <Belonging
            key={id}
            icon={KeyRound}
            name={name}
            kind={`API key · ${roleLabels[role]}`}
            onTransfer={() => api('POST /api/keys/:id/transfer', transfer(id))}
            endLabel="Revoke"
            onEnd={() => api('DELETE /api/keys/:id', { params: { id } })}
          />
        ))}
        {agents.map(({ id, name, deployed }) => (
          <Belonging
            key={id}
            icon={Bot}
            name={name}
            kind={`Agent · ${deployed ? 'Deployed' : 'Not deployed'}`}
            onTransfer={() => api('POST /api/agents/:id/transfer', transfer(id))}
            endLabel={deployed ? 'Withdraw' : undefined}
            onEnd={() => api('POST /api/agents/:id/withdraw', { params: { id } })}
          />
        ))}
        {triggers.map(({ id, name, type }) => (
          <Belonging
            key={id}
            icon={type === 'schedule' ? AlarmClock : Webhook}
            name={name}
            kind={type === 'schedule' ? 'Trigger · Schedule' : 'Trigger · Webhook'}
            onTransfer={() => api('POST /api/triggers/:id/transfer', transfer(id))}
            endLabel="Delete"
            onEnd={() => api('DELETE /api/triggers/:id', { params: { id } })}
          />
        ))}
      </ul>
      {triggers.length > 0 && (
        <p className="muted small">
          A trigger runs with its owner's rights, so it waits for the new one to resume it. A
          webhook also needs a new secret.
        </p>
      )}
    </>
  )
}

type Props = { owner: { id: string; name: string }; onClose(): void }

export function BelongingsDialog({ owner, onClose }: Props) {
  const query = useApi('GET /api/people/:id/belongings', { params: { id: owner.id } })
  return (
    <Dialog
      title={`What ${owner.name} owned`}
      description="You can come back to this under Former people."
      onClose={onClose}
    >
      <Loaded query={query}>{(belongings) => <BelongingList {...belongings} />}</Loaded>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  )
}
