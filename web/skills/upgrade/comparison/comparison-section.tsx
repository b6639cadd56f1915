import { FlaskConical, Play } from 'lucide-react'
import { useState } from 'react'
import type { Side } from '../../../../lib/studio/comparisons/schema.ts'
import type { Upgrade } from '../../../../lib/studio/upgrades/schema.ts'
import { newIdempotencyKey, useAction, useApi } from '../../../api/index.ts'
import { useAddress } from '../../../costs/address.ts'
import {
  Button,
  ButtonLink,
  countOf,
  Empty,
  Form,
  Loaded,
  readUsd,
  Section,
  TextField,
} from '../../../ui/index.ts'
import { isSameSide } from '../describe-side.ts'
import { ComparisonView } from './comparison-view.tsx'

type Props = { upgrade: Upgrade; sides: [Side, Side] }

function StartForm({ upgrade: { head, agent }, sides, caseCount }: Props & { caseCount: number }) {
  const { change } = useAddress()
  const [cap, setCap] = useState('1.00')
  const start = useAction('POST /api/skills/:id/comparisons', {
    refreshes: ['GET /api/skills/:id/comparisons'],
    onSuccess: ({ id }) => change({ comparison: id }),
  })
  const run = () =>
    start.mutate({
      params: { id: head.id },
      body: { sides, agentId: agent?.id, maxCostUsd: readUsd(cap) ?? undefined },
      headers: { 'Idempotency-Key': newIdempotencyKey() },
    })
  return (
    <Form error={start.error} onSubmit={run}>
      <div className="comparison-start">
        <TextField
          name="maxCostUsd"
          label="Cost cap in US dollars"
          inputMode="decimal"
          required
          value={cap}
          onChange={setCap}
        />
        <Button type="submit" icon={Play} busy={start.isPending}>
          Run {countOf(caseCount, 'case')} on both sides
        </Button>
      </div>
    </Form>
  )
}

/** The comparison that the address names, or else the latest one of these two sides. */
export function ComparisonSection({ upgrade, sides }: Props) {
  const params = { id: upgrade.head.id }
  const named = useAddress().params.comparison
  const cases = useApi('GET /api/skills/:id/cases', { params })
  const earlier = useApi('GET /api/skills/:id/comparisons', { params }).data?.items
  const latest = earlier?.find(
    ({ sides: [left, right] }) => isSameSide(left, sides[0]) && isSameSide(right, sides[1]),
  )
  const shownId = named ?? latest?.id

  const addCase = <ButtonLink href={`/skills/${params.id}?tab=cases`}>Add a case</ButtonLink>
  return (
    <Section
      title="Cases"
      description="The results and the cost per call on the skill’s example cases."
    >
      <Loaded query={cases}>
        {({ items }) =>
          items.length > 0 ? (
            <StartForm upgrade={upgrade} sides={sides} caseCount={items.length} />
          ) : (
            <Empty icon={FlaskConical} title="This skill has no cases" action={addCase}>
              You can also save a preview below as one.
            </Empty>
          )
        }
      </Loaded>
      {shownId && <ComparisonView key={shownId} upgrade={upgrade} id={shownId} />}
    </Section>
  )
}
