import { ArrowDownRight, ArrowUpRight } from 'lucide-react'

const percent = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 0 })

/** From this growth on, a multiple reads better than a percentage. */
const manyTimes = 10

/** How a figure has moved since the period before. */
export function Change({ now, before }: { now: number; before: number }) {
  if (before <= 0 || now < 0) return <span className="muted">{before === 0 ? 'New' : '–'}</span>

  const ratio = now / before
  if (Math.abs(ratio - 1) < 0.005) return <span className="muted">0%</span>
  const isUp = ratio > 1
  return (
    <span className="cost-change" data-up={isUp || undefined}>
      {isUp ? <ArrowUpRight /> : <ArrowDownRight />}
      <span className="visually-hidden">{isUp ? 'Up' : 'Down'} </span>
      {ratio >= manyTimes ? `${Math.round(ratio)}×` : percent.format(Math.abs(ratio - 1))}
    </span>
  )
}
