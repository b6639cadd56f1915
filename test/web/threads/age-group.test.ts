import { expect, it } from 'vitest'
import { ageGroup } from '../../../web/threads/age-group.ts'

it.each([
  ['2026-03-10T00:06', 'Today'],
  ['2026-03-09T23:59', 'Yesterday'],
  ['2026-03-03T00:00', 'Previous 7 days'],
  ['2026-03-02T23:59', 'Previous 30 days'],
  ['2026-01-01T12:00', 'Older'],
])('just after local midnight, lists %s under %s', (updatedAt, group) => {
  expect(ageGroup(updatedAt, new Date('2026-03-10T00:05'))).toBe(group)
})
