import { ChartFrame, type Point } from './chart-frame.tsx'
import { type Color, colorAt } from './legend.tsx'
import { scaleFor } from './scale.ts'
import { dollars, type Unit } from './units.ts'

type Line = {
  label: string
  /** One for each point, or null where the line does not run. */
  values: (number | null)[]
  color?: Color
  dashed?: boolean
  filled?: boolean
}

type Props = { label: string; points: Point[]; lines: Line[]; unit?: Unit }

export function LineChart({ label, points, lines, unit = dollars }: Props) {
  const keys = lines.map((line, index) => ({ ...line, color: line.color ?? colorAt(index) }))
  const scale = scaleFor(lines.flatMap(({ values }) => values.filter((value) => value !== null)))

  const readingsAt = (index: number) =>
    keys.flatMap(({ values, ...key }) => {
      const value = values[index] ?? null
      return value === null ? [] : [{ ...key, value }]
    })

  return (
    <ChartFrame {...{ label, points, keys, scale, unit, readingsAt }}>
      {keys.map(({ label, values, color, dashed, filled }) => {
        const corners = values.flatMap((value, index) =>
          value === null ? [] : [{ x: index + 0.5, y: scale.y(value) }],
        )
        const [first, last] = [corners[0], corners.at(-1)]
        if (!first || !last) return null

        const line = `M${corners.map(({ x, y }) => `${x} ${y}`).join('L')}`
        return (
          <g key={label} data-color={color}>
            {filled && <path className="chart-area" d={`${line}V${scale.y(0)}H${first.x}Z`} />}
            <path className="chart-line" data-dashed={dashed || undefined} d={line} />
            {!dashed && <path className="chart-dot" d={`M${last.x} ${last.y}h0`} />}
          </g>
        )
      })}
    </ChartFrame>
  )
}
