import './budgets.css'
import { Badge } from '../../ui/index.ts'

type Props = {
  limitUsd: string
  spentUsd: string
  heldUsd?: string | null
  /** What is still expected before the reset. */
  expectedUsd?: string
}

/** For drawing only. A limit of nothing is used up from the start. */
export const shareSpent = (spentUsd: string, limitUsd: string) =>
  Number(limitUsd) === 0 ? 1 : Math.max(0, Number(spentUsd) / Number(limitUsd))

function describeShare(share: number): string {
  if (share > 0 && share < 0.01) return '<1% used'
  // A float can fall just short of the whole per cent that it stands for.
  return `${Math.floor(share * 100 + 1e-9)}% used`
}

function toneOf(share: number) {
  if (share >= 1) return 'danger'
  return share >= 0.8 ? 'warning' : 'accent'
}

export const UsedBadge = ({ share }: { share: number }) => (
  <Badge tone={share < 0.8 ? 'neutral' : toneOf(share)}>{describeShare(share)}</Badge>
)

/** Spent, held and forecast, end to end. If they pass the limit, a tick shows where it is. */
export function BudgetBar({ limitUsd, spentUsd, heldUsd, expectedUsd }: Props) {
  const limit = Number(limitUsd)
  const spent = Math.max(0, Number(spentUsd))
  const held = Number(heldUsd ?? 0)
  const expected = Math.max(0, Number(expectedUsd ?? 0) - held)
  const whole = Math.max(limit, spent + held + expected)
  const percentOf = (amount: number) => `${(amount / whole) * 100}%`

  return (
    <div className="budget-bar" data-tone={toneOf(shareSpent(spentUsd, limitUsd))} aria-hidden>
      <div>
        {Object.entries({ spent, held, expected }).map(
          ([part, amount]) =>
            amount > 0 && <span key={part} data-part={part} style={{ width: percentOf(amount) }} />,
        )}
      </div>
      {whole > limit && <span className="budget-limit" style={{ left: percentOf(limit) }} />}
    </div>
  )
}

export const BudgetLegend = () => (
  <p className="budget-legend muted small" data-tone="accent" aria-hidden>
    <span>
      <i data-part="spent" /> Spent
    </span>
    <span>
      <i data-part="held" /> Held for calls in progress
    </span>
    <span>
      <i data-part="expected" /> Forecast
    </span>
  </p>
)
