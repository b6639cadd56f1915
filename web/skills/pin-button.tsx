import { Check, Plus } from 'lucide-react'
import type { Agent } from '../../lib/agents/schema.ts'
import { hasCode, refresh, useAction } from '../api/index.ts'
import { Button, toastError } from '../ui/index.ts'
import { skillReads } from './skill-reads.ts'

type Props = {
  agent: Pick<Agent, 'id' | 'skills' | 'revision'>
  skillId: string
  version: number
  label: string
}

/** Adds a skill to a draft. It stays a button once that is done, and so keeps the focus. */
export function PinButton({ agent, skillId, version, label }: Props) {
  const pin = useAction('PUT /api/agents/:id/pins/:skillId', {
    refreshes: skillReads,
    onError(error) {
      if (!hasCode(error, 'stale_revision')) return toastError(error)
      toastError(
        new Error(
          'Someone else has changed this agent. It has been read again: add the skill once more.',
        ),
      )
      void refresh(...skillReads)
    },
  })
  const pinned = agent.skills.find(({ id }) => id === skillId)
  if (pinned) {
    return (
      <Button size="small" variant="ghost" icon={Check} aria-disabled>
        {pinned.version === version ? 'Added' : `Has v${pinned.version}`}
      </Button>
    )
  }
  return (
    <Button
      size="small"
      icon={Plus}
      aria-label={label}
      busy={pin.isPending}
      onClick={() =>
        pin.mutate({
          params: { id: agent.id, skillId },
          body: { version, revision: agent.revision },
        })
      }
    >
      Add
    </Button>
  )
}
