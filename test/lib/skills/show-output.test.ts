import { marked } from 'marked'
import { expect, it } from 'vitest'
import { showOutput } from '../../../lib/skills/index.ts'

it('shows a list of flat objects as a table under their own names, with a gap for what one lacks', () => {
  const rows = [
    { team_name: 'A', cups: 13, owners: ['Ann', 'Bo'] },
    { team_name: 'B', is_new: true },
  ]

  expect(showOutput(rows).split('\n')).toEqual([
    '| team_name | cups | owners | is_new |',
    '| --- | --- | --- | --- |',
    '| A | 13 | Ann<br>Bo |  |',
    '| B |  |  | Yes |',
  ])
})

it('keeps the text in a cell as text', () => {
  const html = marked.parse(showOutput([{ note: 'a|b <img src=x> [c](d) **e**', n: 1 }]))

  expect(html).toContain('<td>a|b &lt;img src=x&gt; [c](d) **e**</td>')
})

it('puts short fields first, and nested parts under headings', () => {
  const output = {
    steps: [{ owner: 'Legal', days: 2 }],
    is_risky: false,
    notes: [],
    detail: { tags: ['a', 'b'], text: 'One.\n\nTwo.' },
    score: 0,
  }

  expect(showOutput(output).split('\n\n')).toEqual([
    '- **Is risky:** No\n- **Notes:** None\n- **Score:** 0',
    '### Steps',
    '| owner | days |\n| --- | --- |\n| Legal | 2 |',
    '### Detail',
    '#### Tags',
    '- a\n- b',
    '#### Text',
    'One.',
    'Two.',
  ])
})

it('numbers objects that are too long or too deep for a table', () => {
  const body = 'word '.repeat(100)

  expect(showOutput([{ title: 'A', body }])).toBe(`### 1\n\n- **Title:** A\n\n#### Body\n\n${body}`)
})
