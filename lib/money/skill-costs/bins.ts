import { formatUsd, sum } from '../amount.ts'
import { type Histogram, percentileOf } from './histogram.ts'

const mostBins = 24n

/** The least of 1, 2, 5, 10, 20 and so on that spans the range in few enough bins. */
function roundWidthFor(range: bigint): bigint {
  for (let power = 1n; ; power *= 10n) {
    const width = [power, 2n * power, 5n * power].find((each) => range / each < mostBins)
    if (width) return width
  }
}

/**
 * Bins of one round width from zero up, for a chart, empty ones included. Amounts beyond twice the
 * 95th percentile share a last, wider bin.
 */
export function binsOf(histogram: Histogram) {
  const buckets = histogram
    .filter(({ count }) => count > 0n)
    .map(({ count, total }) => ({ count, amount: total > 0n ? total / count : 0n }))
  const most = buckets.at(-1)?.amount
  if (most === undefined) return []

  const farOut = 2n * (percentileOf(histogram, 95n) ?? 0n)
  const reach = farOut > 0n && farOut < most ? farOut : most
  const width = roundWidthFor(reach)
  const edgeAbove = (amount: bigint) => (amount / width + 1n) * width

  const upperEdges: bigint[] = []
  for (let edge = width; edge <= edgeAbove(reach); edge += width) upperEdges.push(edge)
  if (most >= edgeAbove(reach)) upperEdges.push(edgeAbove(most))

  return upperEdges.map((to, index) => {
    const from = BigInt(index) * width
    const within = buckets.filter(({ amount }) => amount >= from && amount < to)
    const calls = Number(sum(within.map(({ count }) => count)))
    return { fromUsd: formatUsd(from), toUsd: formatUsd(to), calls }
  })
}
