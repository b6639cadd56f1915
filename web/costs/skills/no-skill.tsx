import { Link } from 'wouter'
import type { CostPart } from '../../../lib/money/reports/schema.ts'
import { useApi } from '../../api/index.ts'
import { Loaded, Section } from '../../ui/index.ts'
import { callsHref, only } from '../address.ts'
import type { Period } from '../periods.ts'
import { Shares } from './shares.tsx'

const noSkill = only('skill', null)

function shareOf(days: Period, { agent, purpose, calls, costUsd }: CostPart) {
  const owners = { ...noSkill, ...only('agent', agent.key), ...only('purpose', purpose.key) }
  const name = (
    <Link href={callsHref({ ...days, ...owners })}>
      {agent.label} · {purpose.label}
    </Link>
  )
  return { key: `${agent.key} ${purpose.key}`, name, calls, costUsd }
}

export function NoSkill({ days }: { days: Period }) {
  const report = useApi('GET /api/costs', {
    query: { ...days, ...noSkill, groupBy: 'skill' },
    options: { keepPrevious: true },
  })
  if (report.data?.rows.length === 0) return null
  return (
    <Section
      title="Work of no skill"
      description="Chat, tasks, titles and the like, by agent and purpose."
    >
      <Loaded query={report}>
        {({ rows }) => (
          <Shares
            label="Work of no skill"
            headers={{ name: 'Agent and purpose', calls: 'Calls' }}
            color="grey"
            shares={(rows[0]?.parts ?? []).map((part) => shareOf(days, part))}
          />
        )}
      </Loaded>
    </Section>
  )
}
