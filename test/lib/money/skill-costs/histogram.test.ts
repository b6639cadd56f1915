import fc from 'fast-check'
import { expect, it } from 'vitest'
import { binsOf } from '../../../../lib/money/skill-costs/bins.ts'
import {
  histogramOf,
  medianOf,
  mergeHistograms,
  negateHistogram,
  percentileOf,
  readHistogram,
  writeHistogram,
} from '../../../../lib/money/skill-costs/histogram.ts'

const histogramOfAll = (amounts: bigint[]) => mergeHistograms(amounts.map(histogramOf))

/** Close together, so that they share buckets, or far apart. */
const amounts = fc.oneof(
  ...[
    fc.bigInt(0n, 2000n),
    fc.bigInt(4_194_304n, 4_400_000n),
    fc.integer({ min: 0, max: 50 }).chain((bits) => fc.bigInt(0n, 2n ** BigInt(bits))),
  ].map((amount) => fc.array(amount, { minLength: 1, maxLength: 200, size: 'max' })),
)

function exactly(values: bigint[]) {
  const sorted = values.toSorted((a, b) => Number(a - b))
  const { length } = sorted
  return {
    median: (sorted[Math.floor((length - 1) / 2)] + sorted[Math.floor(length / 2)]) / 2n,
    percentile: (percent: number) => sorted[Math.ceil((length * percent) / 100) - 1],
  }
}

const isWithinBound = (found: bigint, exact: bigint) =>
  (found > exact ? found - exact : exact - found) * 1000n <= exact * 8n

it('gives the median and any percentile within 0.8% of the exact one', () => {
  fc.assert(
    fc.property(amounts, fc.integer({ min: 1, max: 100 }), (values, percent) => {
      const [histogram, exact] = [histogramOfAll(values), exactly(values)]
      expect(isWithinBound(medianOf(histogram), exact.median)).toBe(true)
      const found = percentileOf(histogram, BigInt(percent))
      expect(isWithinBound(found, exact.percentile(percent))).toBe(true)
    }),
    { seed: 1, numRuns: 200 },
  )
})

it('is exact where amounts that differ do so by 1% or more', () => {
  const price = fc
    .integer({ min: 0, max: 400 })
    .map((step) => BigInt(Math.round(1e6 * 1.01 ** step)))
  fc.assert(
    fc.property(fc.array(price, { minLength: 1, maxLength: 100, size: 'max' }), (values) => {
      const [histogram, exact] = [histogramOfAll(values), exactly(values)]
      expect(medianOf(histogram)).toBe(exact.median)
      expect(percentileOf(histogram, 95n)).toBe(exact.percentile(95))
    }),
    { seed: 1, numRuns: 50 },
  )
})

it('merges, subtracts and is stored without loss', () => {
  fc.assert(
    fc.property(amounts, amounts, (some, others) => {
      const [first, second] = [histogramOfAll(some), histogramOfAll(others.map((each) => -each))]
      const merged = readHistogram(writeHistogram(mergeHistograms([first, second])))
      expect(merged).toEqual(histogramOfAll([...others.map((each) => -each), ...some]))
      expect(mergeHistograms([merged, negateHistogram(second)])).toEqual(first)
    }),
    { seed: 1, numRuns: 30 },
  )
})

it('keeps under 900 buckets for any number of amounts within a factor of 100', () => {
  const many = Array.from({ length: 20_000 }, (_, index) => 1_000_000n + 4950n * BigInt(index))
  expect(histogramOfAll(many).length).toBeLessThan(900)
})

it('has no percentiles and no bins while it is empty', () => {
  expect([medianOf([]), percentileOf([], 95n), binsOf([])]).toEqual([undefined, undefined, []])
})

it('charts every amount once, in at most 25 bins of a round width', () => {
  fc.assert(
    fc.property(amounts, (values) => {
      const bins = binsOf(histogramOfAll(values))
      expect(bins.reduce((calls, bin) => calls + bin.calls, 0)).toBe(values.length)
      expect(bins.length).toBeLessThanOrEqual(25)
      expect(bins[0].toUsd).toMatch(/^[0.]*[125]0*$/)
    }),
    { seed: 1, numRuns: 50 },
  )
})

it('gives far outliers one last bin, so that they do not squeeze the rest into one', () => {
  const usual = Array.from({ length: 40 }, (_, index) => 1_000_000n * BigInt(1 + (index % 10)))

  const bins = binsOf(histogramOfAll([...usual, 5_000_000_000n]))

  expect(bins[1]).toEqual({ fromUsd: '0.001', toUsd: '0.002', calls: 4 })
  expect(bins.at(-1)).toEqual({ fromUsd: '0.021', toUsd: '5.001', calls: 1 })
})
