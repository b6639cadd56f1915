import { sum } from '../amount.ts'

/** How many amounts fell in one narrow range, and what they add up to. */
type Bucket = { index: number; count: bigint; total: bigint }

/**
 * Amounts in buckets that are at most 1/128 of their lower edge wide, in ascending order. Each
 * amount is read back as its bucket's mean: within 0.8%, and exact where the bucket's are equal.
 * Histograms add and subtract exactly, and do not grow with the number of amounts.
 */
export type Histogram = Bucket[]

const keptBits = 8
const bucketsPerDoubling = 2 ** (keptBits - 1)

// Integers only, so that an amount is always taken out of the bucket that it was put in.
function bucketOf(amount: bigint): number {
  if (amount < 0n) return -bucketOf(-amount)
  const droppedBits = Math.max(0, amount.toString(2).length - keptBits)
  return droppedBits * bucketsPerDoubling + Number(amount >> BigInt(droppedBits))
}

export const histogramOf = (amount: bigint): Histogram => [
  { index: bucketOf(amount), count: 1n, total: amount },
]

export function mergeHistograms(histograms: Histogram[]): Histogram {
  const byIndex = new Map<number, Bucket>()
  for (const histogram of histograms) {
    for (const { index, count, total } of histogram) {
      const bucket = byIndex.get(index)
      if (bucket) {
        bucket.count += count
        bucket.total += total
      } else {
        byIndex.set(index, { index, count, total })
      }
    }
  }
  const buckets = [...byIndex.values()].filter(({ count, total }) => count !== 0n || total !== 0n)
  return buckets.sort((a, b) => a.index - b.index)
}

export const negateHistogram = (histogram: Histogram): Histogram =>
  histogram.map(({ index, count, total }) => ({ index, count: -count, total: -total }))

const sizeOf = (histogram: Histogram) => sum(histogram.map(({ count }) => count))

/** The least amount has rank 1. */
function amountAtRank(histogram: Histogram, rank: bigint): bigint | undefined {
  let passed = 0n
  for (const { count, total } of histogram) {
    passed += count
    if (passed >= rank && count > 0n) return total / count
  }
  return undefined
}

/** The middle amount, or halfway between the two in the middle. */
export function medianOf(histogram: Histogram): bigint | undefined {
  const size = sizeOf(histogram)
  const lower = amountAtRank(histogram, (size + 1n) / 2n)
  const upper = amountAtRank(histogram, size / 2n + 1n)
  return lower === undefined || upper === undefined ? undefined : (lower + upper) / 2n
}

/** The least amount that this share of them do not exceed. */
export const percentileOf = (histogram: Histogram, percent: bigint) =>
  amountAtRank(histogram, (sizeOf(histogram) * percent + 99n) / 100n)

// Stored as one string, which is a third of the size of a list of maps.

export const writeHistogram = (histogram: Histogram) =>
  histogram.map(({ index, count, total }) => `${index}:${count}:${total}`).join(' ')

export const readHistogram = (text: string): Histogram =>
  [...text.matchAll(/(\S+):(\S+):(\S+)/g)].map(([, index, count = '', total = '']) => ({
    index: Number(index),
    count: BigInt(count),
    total: BigInt(total),
  }))
