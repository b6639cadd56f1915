import type { Firing } from '../../../lib/channels/triggers/schema.ts'

const fewestShown = 3
const mostShown = 40
const kinds = ['done', 'failed', 'skipped', 'cancelled', 'running'] as const

function kindOf({ outcome, run }: Firing): (typeof kinds)[number] {
  if (outcome !== 'started') return outcome
  if (run?.status === 'failed' || run?.status === 'cancelled') return run.status
  return run && run.status !== 'succeeded' ? 'running' : 'done'
}

/** The latest firings at a glance, oldest first. */
export function OutcomeStrip({ firings }: { firings: Firing[] }) {
  if (firings.length < fewestShown) return null
  const latest = firings.slice(0, mostShown).reverse()
  const counts = kinds.flatMap((kind) => {
    const count = latest.filter((firing) => kindOf(firing) === kind).length
    return count > 0 ? `${count} ${kind}` : []
  })

  return (
    <figure className="outcome-strip">
      <div aria-hidden>
        {latest.map((firing) => (
          <span
            key={firing.id}
            data-kind={kindOf(firing)}
            title={`${new Date(firing.at).toLocaleString()}: ${kindOf(firing)}`}
          />
        ))}
      </div>
      <figcaption className="muted small">
        Of the last {latest.length}: {counts.join(', ')}
      </figcaption>
    </figure>
  )
}
