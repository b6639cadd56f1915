import { expect, it } from 'vitest'
import { blocksOf } from '../../../../web/skills/upgrade/diff/blocks-of.ts'

const marked = ({ value, added, removed }) => {
  if (added) return `+${value}+`
  return removed ? `-${value}-` : value
}
const show = (before: string, after: string) =>
  blocksOf(before, after).map((block) => block.lines ?? block.pieces.map(marked).join(''))

it('keeps unchanged lines together, and marks the words of changed ones', () => {
  expect(show('One\nTwo\nBe brief.\nEnd', 'One\nTwo\nBe kind.\nEnd\nMore')).toEqual([
    ['One', 'Two'],
    'Be -brief-+kind+.',
    ['End'],
    '+More+',
  ])
})

it('shows texts with nothing in common as one replacement', () => {
  const textOf = (word: string) => Array.from({ length: 600 }, (_, n) => word + n).join('\n')

  expect(show(textOf('a'), textOf('b'))).toEqual([`-${textOf('a')}-+${textOf('b')}+`])
})
