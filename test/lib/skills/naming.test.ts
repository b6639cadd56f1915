import { expect, it } from 'vitest'
import { nameForGuidance } from '../../../lib/skills/guidance/content.ts'
import { namedIn } from '../../../lib/skills/naming.ts'
import { SkillName } from '../../../lib/skills/schema.ts'

const executive = { name: 'summarise.executive', displayName: 'Executive summary' }
const expand = { name: 'write.expand', displayName: 'Expand' }
const filler = 'Some words. '.repeat(100)

it.each([
  ['Use the Executive Summary skill on this.', executive, true],
  ['/summarise.executive please', executive, true],
  [`${filler}${filler} Now an executive-summary.`, executive, true],
  ['Run the "expand" skill', expand, true],
  ['We plan to expand next year.', expand, false],
  ['A nonexecutive summary', executive, false],
  [`${filler} Executive summary. ${filler}`, executive, false],
])('tells whether a message names a skill: %#', (message, skill, isNamed) => {
  expect(namedIn(message)(skill)).toBe(isNamed)
})

it('makes a legal name of its own for guidance of any title', () => {
  const titles = [
    'Política de Dados',
    '安全规则',
    '退款规则',
    'Правило 1',
    '!!!',
    'long '.repeat(24),
  ]
  const names = titles.map((title) => nameForGuidance(title))

  expect(names[0]).toBe('guidance.politica_de_dados')
  expect(new Set(SkillName.array().parse(names)).size).toBe(titles.length)
  expect(nameForGuidance('Audit Trail', [{ name: 'guidance.audit_trail_2' }])).toBe(
    'guidance.audit_trail_3',
  )
})
