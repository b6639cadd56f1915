import * as z from 'zod'
import { Amount } from '../amount.ts'
import { type Histogram, mergeHistograms, negateHistogram } from './histogram.ts'

const Sum = Amount.default(0n)

/** These come from ledger rows, each on its own day. */
const RowSums = z.object({
  amount: Sum,
  estimated: Sum,
  repairs: Sum,
  trials: Sum,
  cacheSavings: Sum,
  /** Spent below this version, by other skills and other versions. */
  belowVersion: Sum,
  /** The same without what the skill's other versions count, so that versions can be added. */
  belowSkill: Sum,
  /** For guidance, whose amount is a share: its tokens, the calls that had it, and their cost. */
  tokens: Sum,
  modelCalls: Sum,
  ofCalls: Sum,
})

export const Sums = RowSums.extend({
  // These come from uses, each wholly on the day that it began.
  succeeded: Sum,
  failed: Sum,
  cancelled: Sum,
  unknown: Sum,
  /** The uses for which a model did any work, and what they cost. */
  worked: Sum,
  workedAmount: Sum,
  /** The uses that code answered. */
  computed: Sum,
  /** What the uses with a known outcome cost. */
  endedAmount: Sum,
})
export type Sums = z.infer<typeof Sums>

/** Everything here adds up, over days and over versions, and can be taken away again. */
export type Figures = { sums: Sums; histogram: Histogram }

const names = Sums.keyof().options
const noSums = Sums.parse({})

export const figuresOf = (sums: Partial<Sums>, histogram: Histogram = []): Figures => ({
  sums: { ...noSums, ...sums },
  histogram,
})

export const withoutRowSums = ({ sums, histogram }: Figures) =>
  figuresOf({ ...sums, ...RowSums.parse({}) }, histogram)

export function addFigures(all: Figures[]): Figures {
  const sums = { ...noSums }
  for (const figures of all) {
    for (const name of names) sums[name] += figures.sums[name]
  }
  return { sums, histogram: mergeHistograms(all.map(({ histogram }) => histogram)) }
}

export function negateFigures(figures: Figures): Figures {
  const sums = { ...noSums }
  for (const name of names) sums[name] = -figures.sums[name]
  return { sums, histogram: negateHistogram(figures.histogram) }
}

export const isNothing = ({ sums, histogram }: Figures) =>
  histogram.length === 0 && names.every((name) => sums[name] === 0n)
