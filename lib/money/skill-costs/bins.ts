import { formatUsd } from '../amount.ts'
import type { Histogram } from './histogram.ts'

const mostBins = 24n

/** The least of 1, 2, 5, 10, 20 and so on that spans the range in few enough bins. */
function roundWidthFor(range: bigint): bigint {
  for (let power = 1n; ; power *= 10n) {
    const width = [power, 2n * power, 5n * power].find((each) => range / each < mostBins)
    if (width) return width
  }
}

/** Bins of one round width from zero up, for a chart. Empty ones are included. */
export function binsOf(histogram: Histogram) {
  const buckets = histogram
    .filter(({ count }) => count > 0n)
    .map(({ count, total }) => ({ count, amount: total > 0n ? total / count : 0n }))
  const most = buckets.at(-1)?.amount
  if (most === undefined) return []

  const width = roundWidthFor(most)
  const bins = Array.from({ length: Number(most / width) + 1 }, (_, index) => ({
    fromUsd: formatUsd(BigInt(index) * width),
    toUsd: formatUsd(BigInt(index + 1) * width),
    calls: 0,
  }))
  for (const { count, amount } of buckets) {
    const bin = bins[Number(amount / width)]
    if (bin) bin.calls += Number(count)
  }
  return bins
}
