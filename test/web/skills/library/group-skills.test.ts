import { expect, it } from 'vitest'
import { groupSkills } from '../../../../web/skills/library/group-skills.ts'

it('puts one’s own first and what ships last, and leaves no skill out', () => {
  const heads = [
    { name: 'translate.text', scope: 'platform', kind: 'operation' },
    { name: 'write.well', scope: 'platform', kind: 'guidance' },
    { name: 'write.cta', scope: 'platform', kind: 'operation' },
    { name: 'write.memo', scope: 'tenant', kind: 'operation', ownerId: 'me' },
    { name: 'theirs', scope: 'user', kind: 'operation', ownerId: 'other' },
    { name: 'mine', scope: 'user', kind: 'package', ownerId: 'me' },
  ]

  const groups = groupSkills(heads, { id: 'me', tenantName: 'Acme' })

  expect(groups.map(({ title, skills }) => [title, ...skills.map(({ name }) => name)])).toEqual([
    ['Your own', 'mine'],
    ['Offered by colleagues', 'theirs'],
    ['Acme', 'write.memo'],
    ['Writing', 'write.cta'],
    ['Other operations', 'translate.text'],
    ['Guidance templates', 'write.well'],
  ])
})
