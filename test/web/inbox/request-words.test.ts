import { expect, it } from 'vitest'
import { previewOf } from '../../../web/inbox/request-words.ts'

it.each([
  ['## Plan Open the **sale** with `code`', 'Plan Open the sale with code'],
  ['Two steps. | Step | Cost | | --- | ---: | | Mail | $4 |', 'Two steps.…'],
  ['Fix #12 in C# for 2 * 3 | 4 people', 'Fix #12 in C# for 2 * 3 | 4 people'],
])('previews %s', (excerpt, preview) => {
  expect(previewOf(excerpt)).toBe(preview)
})
