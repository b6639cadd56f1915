import { ChartFrame, type Point } from './chart-frame.tsx'
import type { Color } from './legend.tsx'
import { scaleFor } from './scale.ts'
import { counts } from './units.ts'

type Props = {
  label: string
  /** What the bars count, such as "Calls". */
  counted: string
  /** With no gaps, and of one width but for a last one that takes the outliers. */
  bins: (Point & { from: number; to: number; count: number })[]
  marks: { label: string; value: number; color: Color }[]
}

export function Histogram({ label, counted, bins, marks }: Props) {
  const [first] = bins
  if (!first) return null

  const scale = scaleFor(bins.map(({ count }) => count))
  const bars = { label: counted, color: 'indigo' as const }
  const outline = bins
    .map(
      ({ count }, index) => `M${index + 0.06} ${scale.y(0)}V${scale.y(count)}h0.88V${scale.y(0)}Z`,
    )
    .join('')
  const placeOf = (value: number) => (value - first.from) / (first.to - first.from)

  return (
    <ChartFrame
      {...{ label, scale }}
      points={bins}
      ticksAtStart
      keys={marks.map((mark) => ({ ...mark, dashed: true }))}
      unit={counts}
      readingsAt={(index) => [{ ...bars, value: bins[index]?.count ?? 0 }]}
    >
      <path className="chart-bars" data-color={bars.color} data-soft d={outline} />
      {marks.map(({ label, value, color }) => (
        <path
          key={label}
          className="chart-mark"
          data-color={color}
          d={`M${placeOf(value)} 0V100`}
        />
      ))}
    </ChartFrame>
  )
}
