import { expect, it } from 'vitest'
import { formatDuration } from '../../../web/runs/format.ts'

it.each([
  [-5, '0 ms'],
  [999.6, '1 s'],
  [9999, '9.9 s'],
  [59_999, '59 s'],
  [61_000, '1 min 1 s'],
  [3_600_000, '1 h'],
  [86_399_999, '23 h 59 min'],
  [30 * 86_400_000 + 3_600_000, '30 d 1 h'],
])('shows %d ms as %s', (durationMs, shown) => {
  expect(formatDuration(durationMs)).toBe(shown)
})
