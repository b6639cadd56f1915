import { useState } from 'react'
import type { Upgrade } from '../../../lib/studio/upgrades/schema.ts'
import { useAction } from '../../api/index.ts'
import { Badge, Button, countOf, toastError } from '../../ui/index.ts'
import { skillReads } from '../skill-reads.ts'
import { SwitchDialog, switchLabel, versionInUse } from './switch-dialog.tsx'

type Props = { upgrade: Upgrade; agent: NonNullable<Upgrade['agent']> }

function describeStanding({ upgrade: { head }, agent }: Props) {
  const { name, deployedVersion, draftVersion, declinedVersion } = agent
  const isHeld = versionInUse(agent) < head.latestVersion && declinedVersion === head.latestVersion
  const sentences = [
    deployedVersion
      ? `${name} is live on version ${deployedVersion}.`
      : `The draft of ${name} has version ${draftVersion}.`,
    deployedVersion &&
      draftVersion &&
      draftVersion !== deployedVersion &&
      `Its draft has version ${draftVersion}.`,
    isHeld && `It stays pinned, with no more reminders of version ${declinedVersion}.`,
    agent.origin === 'shipped' && 'It ships with Retinue, and follows each release.',
    agent.origin === 'chat' && !agent.mayChange && 'Only an admin can change that.',
  ]
  return sentences.filter(Boolean).join(' ')
}

/** Where the agent stands, and the ways on from there. */
export function Decision({ upgrade, agent }: Props) {
  const { head, from, to, brokenCallers } = upgrade
  const [asked, setAsked] = useState<number>()
  const stay = useAction('POST /api/agents/:id/pins/:skillId/stay', {
    refreshes: skillReads,
    onError: toastError,
  })
  const inUse = versionInUse(agent)
  // Once it has the version on the right, the one on the left is the way back.
  const target = [to, from].map(({ skill }) => skill.version).find((version) => version !== inUse)
  const isOffered = target === to.skill.version
  const mayStay = isOffered && target > Math.max(inUse, agent.declinedVersion ?? 0)

  return (
    <section className="card upgrade-decision" aria-label="Decision">
      <p role="status">{describeStanding({ upgrade, agent })}</p>
      {isOffered && brokenCallers.length > 0 && (
        <Badge tone="danger">Would break {countOf(brokenCallers.length, 'coordinator')}</Badge>
      )}
      {agent.mayChange && target !== undefined && (
        <div className="row">
          {mayStay && agent.draftVersion && (
            <Button
              busy={stay.isPending}
              onClick={() =>
                stay.mutate({
                  params: { id: agent.id, skillId: head.id },
                  body: { version: target },
                })
              }
            >
              Stay on version {inUse}
            </Button>
          )}
          <Button variant={isOffered ? 'primary' : 'secondary'} onClick={() => setAsked(target)}>
            {switchLabel(agent, target)}
          </Button>
        </div>
      )}
      {asked && (
        <SwitchDialog
          skillId={head.id}
          agent={agent}
          version={asked}
          onClose={() => setAsked(undefined)}
        />
      )}
    </section>
  )
}
