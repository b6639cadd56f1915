import { expect, it } from 'vitest'
import { previewOf } from '../../../web/markdown/preview-of.ts'

it.each([
  ['## Plan Open the **sale** with `code`', 'Plan Open the sale with code'],
  ['Two steps. | Step | Cost | | --- | ---: | | Mail | $4 |', 'Two steps.…'],
  ['Fix #12 in C# for 2 * 3 | 4 people', 'Fix #12 in C# for 2 * 3 | 4 people'],
  ['Is 2**8 or 2 ** 9 on shelf # 5?', 'Is 2**8 or 2 ** 9 on shelf # 5?'],
  ['# Stock ## Tea See [the list](https://example.com/a)', 'Stock Tea See the list'],
  ['**Note:** it is cut **in the mid…', 'Note: it is cut in the mid…'],
])('previews %s', (excerpt, preview) => {
  expect(previewOf(excerpt)).toBe(preview)
})
