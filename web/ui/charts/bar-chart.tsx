import { ChartFrame, type Point } from './chart-frame.tsx'
import { type Color, colorAt } from './legend.tsx'
import { scaleFor } from './scale.ts'
import { dollars, type Unit } from './units.ts'

type Props = {
  label: string
  series: { label: string; color?: Color; href?: string }[]
  /** Each with one value for each series. */
  points: (Point & { values: number[] })[]
  unit?: Unit
}

/** Values above zero pile upwards, and those below it downwards. */
function stack(values: number[]) {
  let [top, bottom] = [0, 0]
  return values.map((value) => {
    if (value >= 0) top += value
    else bottom += value
    return value >= 0 ? { from: top - value, to: top } : { from: bottom, to: bottom - value }
  })
}

/** A bar for each point, stacked if there are several series. */
export function BarChart({ label, series, points, unit = dollars }: Props) {
  const keys = series.map((each, index) => ({ ...each, color: each.color ?? colorAt(index) }))
  const stacks = points.map(({ values }) => stack(values))
  const scale = scaleFor(stacks.flat().flatMap(({ from, to }) => [from, to]))
  // A few bars would otherwise be as wide as the chart.
  const width = Math.min(0.72, points.length / 12)

  function readingsAt(index: number) {
    const values = points[index]?.values ?? []
    const readings = keys.map((key, at) => ({ ...key, value: values[at] ?? 0 }))
    if (keys.length === 1) return readings
    const total = values.reduce((sum, value) => sum + value, 0)
    return [...readings.filter(({ value }) => value !== 0), { label: 'Total', value: total }]
  }

  const outlineOf = (seriesIndex: number) =>
    stacks
      .map((parts, index) => {
        const { from = 0, to = 0 } = parts[seriesIndex] ?? {}
        return `M${index + (1 - width) / 2} ${scale.y(from)}V${scale.y(to)}h${width}V${scale.y(from)}Z`
      })
      .join('')

  return (
    <ChartFrame {...{ label, points, keys, scale, unit, readingsAt }}>
      {keys.map(({ label, color }, index) => (
        <path
          key={`${color} ${label}`}
          className="chart-bars"
          data-color={color}
          d={outlineOf(index)}
        />
      ))}
    </ChartFrame>
  )
}
