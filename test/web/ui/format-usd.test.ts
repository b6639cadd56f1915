import fc from 'fast-check'
import { expect, it } from 'vitest'
import { formatUsd } from '../../../web/ui/format-usd.ts'

it.each([
  ['0', '$0.00'],
  ['0.000000001', '$0.000000001'],
  ['0.0000315', '$0.0000315'],
  ['0.002784', '$0.00278'],
  ['0.1', '$0.10'],
  ['0.006096', '$0.00610'],
  ['1.005', '$1.01'],
  ['999999999999.994999999', '$999,999,999,999.99'],
])('shows %s as %s', (amount, shown) => {
  expect(formatUsd(amount)).toBe(shown)
})

it('is never off by more than half a percent, so no cost reads as nothing', () => {
  const isClose = (nanos: number) => {
    const amount = (nanos / 1e9).toFixed(9)
    const shown = Number(formatUsd(amount).replace(/[$,]/g, ''))
    return Math.abs(shown / Number(amount) - 1) <= 0.005
  }
  const nanos = fc.oneof(...[1e4, 1e7, 1e10, 1e14].map((max) => fc.integer({ min: 1, max })))
  fc.assert(fc.property(nanos, isClose), { seed: 1 })
})
