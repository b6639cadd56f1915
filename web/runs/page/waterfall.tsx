import './waterfall.css'
import type { ReactNode } from 'react'
import { Usd } from '../../ui/index.ts'
import { formatDuration } from '../format.ts'
import { type Phase, phaseLooks } from '../run-looks.ts'
import { type Axis, lengthOf, positionOf, type Span } from './span.ts'

export function PhaseMark({ phase }: { phase: Phase }) {
  const { tone, label, icon: Icon } = phaseLooks[phase]
  return (
    <span className="phase-mark" data-tone={tone} role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  )
}

export function Waterfall({ axis, children }: { axis: Axis; children: ReactNode }) {
  return (
    <div className="waterfall">
      <div className="waterfall-row waterfall-scale" aria-hidden>
        <span />
        <span className="waterfall-track">
          <span>{axis.lulls.length > 0 ? 'Waits drawn short' : 'Start'}</span>
          <span>{formatDuration(axis.endMs - axis.startMs)}</span>
        </span>
        <span className="waterfall-duration">Duration</span>
        <span className="waterfall-cost">Cost</span>
      </div>
      {children}
    </div>
  )
}

type CellsProps = { axis: Axis; span: Span; phase?: Phase; costUsd?: string }

/** What follows a row's name: its bar, its duration and its cost. A mere moment has no phase. */
export function WaterfallCells({ axis, span, phase, costUsd }: CellsProps) {
  const lengthMs = lengthOf(span, axis)
  const start = positionOf(span.startMs, axis)
  const end = positionOf(span.startMs + lengthMs, axis)
  const bar = { left: `clamp(0px, ${100 * start}%, 100% - 4px)`, width: `${100 * (end - start)}%` }
  return (
    <>
      <span className="waterfall-track">
        <span
          className="waterfall-bar"
          data-tone={phaseLooks[phase ?? 'queued'].tone}
          style={bar}
        />
      </span>
      <span className="waterfall-duration">{phase && formatDuration(lengthMs)}</span>
      <span className="waterfall-cost">
        {costUsd && Number(costUsd) > 0 && <Usd amount={costUsd} />}
      </span>
    </>
  )
}
