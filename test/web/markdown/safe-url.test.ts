import { expect, it } from 'vitest'
import { safeUrl } from '../../../web/markdown/safe-url.ts'

it.each(['https://example.com/a?b=c#d', 'http://example.com/', 'mailto:owner@example.com'])(
  'lets a link lead to %s',
  (href) => {
    expect(safeUrl(href)).toBe(href)
  },
)

it.each([
  'javascript:alert(1)',
  ' JaVa\tScript:alert(1)',
  'data:text/html,x',
  'blob:https://example.com/1',
  '//example.com',
  '/api/me',
  '',
])('makes no link of %j', (href) => {
  expect(safeUrl(href)).toBeUndefined()
})
