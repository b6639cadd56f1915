import { formatUsd } from '../format-usd.ts'

/** How a chart writes its values: in full, and briefly beside the axis. */
export type Unit = { full(value: number): string; brief(value: number): string }

const briefUsd = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  notation: 'compact',
  maximumSignificantDigits: 3,
})

export const dollars: Unit = {
  full: (value) => formatUsd(value.toFixed(9).replace(/\.?0+$/, '')),
  // Dimes alone, as in $0.6, do not read as money.
  brief: (value) => briefUsd.format(value).replace(/\.\d$/, (dimes) => `${dimes}0`),
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' })

export const counts: Unit = {
  full: (value) => value.toLocaleString('en'),
  brief: (value) => (Number.isInteger(value) ? compact.format(value) : ''),
}
