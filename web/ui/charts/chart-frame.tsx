import './charts.css'
import { type KeyboardEvent, type MouseEvent, type ReactNode, useRef, useState } from 'react'
import { useLocation } from 'wouter'
import { type Key, Legend, Swatch } from './legend.tsx'
import type { Scale } from './scale.ts'
import type { Unit } from './units.ts'

/** One place along the chart. `label` is unique, and `tick` is its short form under the axis. */
export type Point = { label: string; tick?: string; href?: string }

type Reading = Partial<Key> & { label: string; value: number }

type Props = {
  label: string
  points: Point[]
  keys: Key[]
  scale: Scale
  unit: Unit
  readingsAt(index: number): Reading[]
  /** A tick names where its point begins, as a histogram's does. */
  ticksAtStart?: boolean
  /** SVG, one unit wide for each point and 100 high. */
  children: ReactNode
}

const mostTicks = 6

function indexAfter(key: string, index: number, last: number) {
  const moves: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowDown: index - 1,
    ArrowRight: index + 1,
    ArrowUp: index + 1,
    Home: 0,
    End: last,
  }
  const moved = moves[key]
  return moved === undefined ? undefined : Math.min(Math.max(moved, 0), last)
}

/** On the side of a point that has more room, and never past the chart's edge. */
function placeBeside(index: number, count: number) {
  const offset = (points: number) =>
    `min(${(100 * points) / count}% + 0.5rem, 100% - var(--tip-width))`
  return index < count / 2 ? { left: offset(index + 1) } : { right: offset(count - index) }
}

/**
 * A chart's axes, legend and cursor. To the keyboard and to screen readers it is one slider that
 * reads out each point's figures. Enter, a click or a second tap follows the point's link.
 */
export function ChartFrame(props: Props) {
  const { label, points, keys, scale, unit, readingsAt, ticksAtStart, children } = props
  const [, navigate] = useLocation()
  // The cursor keeps its place while it is hidden, so the keyboard goes on from there.
  const [cursor, setCursor] = useState({ index: 0, isShown: false })
  const opensOnClick = useRef(true)
  const last = points.length - 1
  const index = Math.min(cursor.index, last)
  const show = (at: number) => setCursor({ index: at, isShown: true })
  const hide = () => setCursor({ index, isShown: false })
  const point = points[index]
  if (!point) return null

  const readings = readingsAt(index)
  const spoken = readings.map(({ label, value }) => `${label} ${unit.full(value)}`).join(', ')
  const placeOfTick = (at: number) => `${(100 * (ticksAtStart ? at : at + 0.5)) / points.length}%`
  const tickEvery = Math.ceil(points.length / mostTicks)

  function indexUnder({ clientX, currentTarget }: MouseEvent) {
    const { left, width } = currentTarget.getBoundingClientRect()
    return Math.min(Math.max(Math.floor(((clientX - left) / width) * points.length), 0), last)
  }

  function open(at: number) {
    const href = points[at]?.href
    if (href) navigate(href)
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter') return open(index)
    if (event.key === 'Escape') return hide()
    const moved = indexAfter(event.key, index, last)
    if (moved === undefined) return
    event.preventDefault()
    show(moved)
  }

  return (
    <div className="chart">
      <div className="chart-values" aria-hidden>
        {scale.ticks.toReversed().map((tick) => (
          <span key={tick}>{unit.brief(tick)}</span>
        ))}
      </div>
      <div
        className="chart-plot"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-roledescription="chart"
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index}
        aria-valuetext={`${point.label}: ${spoken}${point.href ? '. Press Enter for details.' : ''}`}
        data-opens={point.href ? true : undefined}
        onKeyDown={onKeyDown}
        onFocus={() => setCursor((before) => ({ ...before, isShown: true }))}
        onBlur={hide}
        onPointerMove={(event) => event.pointerType !== 'touch' && show(indexUnder(event))}
        onPointerLeave={(event) => event.pointerType !== 'touch' && hide()}
        onPointerDown={(event) => {
          const isOnCursor = cursor.isShown && indexUnder(event) === index
          opensOnClick.current = isOnCursor || event.pointerType !== 'touch'
          show(indexUnder(event))
        }}
        onClick={(event) => opensOnClick.current && open(indexUnder(event))}
      >
        <svg viewBox={`0 0 ${points.length} 100`} preserveAspectRatio="none" aria-hidden>
          {cursor.isShown && <rect className="chart-cursor" x={index} width={1} height={100} />}
          {scale.ticks.map((tick) => (
            <path
              key={tick}
              className={tick === 0 ? 'chart-zero' : 'chart-rule'}
              d={`M0 ${scale.y(tick)}H${points.length}`}
            />
          ))}
          {children}
        </svg>
        {cursor.isShown && (
          <div className="chart-tip" style={placeBeside(index, points.length)} aria-hidden>
            <strong>{point.label}</strong>
            {readings.map(({ label, color, dashed, value }) => (
              <p key={`${color} ${label}`}>
                {color && <Swatch color={color} dashed={dashed} />}
                <span className="truncate">{label}</span>
                <b>{unit.full(value)}</b>
              </p>
            ))}
          </div>
        )}
      </div>
      <div className="chart-ticks" aria-hidden>
        {points.map(
          ({ label, tick = label }, at) =>
            at % tickEvery === 0 && (
              <span key={label} style={{ left: placeOfTick(at) }}>
                {tick}
              </span>
            ),
        )}
      </div>
      {keys.length > 1 && <Legend keys={keys} />}
    </div>
  )
}
