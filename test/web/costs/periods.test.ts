import fc from 'fast-check'
import { expect, it } from 'vitest'
import { presetsOn, spansOf } from '../../../web/costs/periods.ts'

const dayMs = 24 * 60 * 60 * 1000
const day = (number: number) => new Date(number * dayMs).toISOString().slice(0, 10)

it('counts months across a new year and a leap day', () => {
  expect(presetsOn('2027-01-01')).toMatchObject({
    'this-month': { from: '2027-01-01', to: '2027-01-01' },
    'last-month': { from: '2026-12-01', to: '2026-12-31' },
    'last-7-days': { from: '2026-12-26', to: '2027-01-01' },
  })
  expect(presetsOn('2028-03-31')['last-month'].to).toBe('2028-02-29')
})

it('puts every day of a period in exactly one of at most 92 bars', () => {
  const covers = (first: number, length: number) => {
    const spans = spansOf({ from: day(first), to: day(first + length) })
    const starts = [day(first), ...spans.map(({ to }) => day(Date.parse(to) / dayMs + 1))]
    expect(starts).toEqual([...spans.map(({ from }) => from), day(first + length + 1)])
    expect(spans.length).toBeLessThanOrEqual(92)
  }
  fc.assert(fc.property(fc.nat(30_000), fc.nat(4000), covers), { seed: 1 })
})
