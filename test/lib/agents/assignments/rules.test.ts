import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { afterDeploying, withinSkills } from '../../../../lib/agents/assignments/after-deploying.ts'
import { asAssignedTo, covers } from '../../../../lib/agents/assignments/as-assigned.ts'

const names = ['a', 'b', 'c']
const ada = { id: 'ada', teamIds: ['sales', 'legal'] }

const everyone = (...disabledSkills) => ({ scope: 'tenant', disabledSkills })
const team = (teamId, ...disabledSkills) => ({ scope: 'team', teamId, disabledSkills })
const person = (id, ...disabledSkills) => ({ scope: 'users', userIds: [id], disabledSkills })

function skillsOf(actor, assignments) {
  const agent = { assignments, definition: { skills: names.map((name) => ({ name })) } }
  return asAssignedTo(actor, agent).definition.skills.map(({ name }) => name)
}

describe('the skills of someone whom several assignments cover', () => {
  it.each([
    ['a team switches off what everyone has', [everyone(), team('sales', 'a')], ['b', 'c']],
    ['a team has what is off for everyone', [everyone('a'), team('sales')], names],
    ['their own counts before their team’s', [team('sales', 'a'), person('ada', 'b')], ['a', 'c']],
    ['off in either of two teams is off', [team('sales', 'a'), team('legal', 'b')], ['c']],
    [
      'other people’s do not count',
      [everyone('c'), team('hr', 'a'), person('bo', 'b')],
      ['a', 'b'],
    ],
    ['an owner whom none covers has all', [team('hr', 'a')], names],
  ])('%s', (_, assignments, expected) => {
    expect(skillsOf(ada, assignments)).toEqual(expected)
    expect(skillsOf(ada, assignments.toReversed())).toEqual(expected)
  })
})

describe('deploying', () => {
  const audiences = [everyone(), team('sales'), team('legal'), team('hr'), person('ada')]
  const anyAssignments = fc
    .subarray(audiences)
    .chain((chosen) =>
      fc.tuple(
        ...chosen.map((audience) =>
          fc.subarray(names).map((disabledSkills) => ({ ...audience, disabledSkills })),
        ),
      ),
    )
  const anyScope = fc.constantFrom(...audiences.map(({ disabledSkills: _, ...scope }) => scope))
  const anyone = fc.record({
    id: fc.constantFrom('ada', 'bo'),
    teamIds: fc.subarray(['sales', 'legal', 'hr']),
  })

  it('opens the agent to that scope alone, and switches nothing back on for anyone in it', () => {
    const holds = fc.property(anyAssignments, anyScope, anyone, (before, scope, actor) => {
      const after = afterDeploying(before, scope)

      expect(after.some((assignment) => covers(assignment, actor))).toBe(covers(scope, actor))
      if (!covers(scope, actor)) return
      expect(skillsOf(actor, before)).toEqual(expect.arrayContaining(skillsOf(actor, after)))
    })
    fc.assert(holds, { seed: 7, numRuns: 500 })
  })

  it('switches off for everyone what a deployment to the tenant names', () => {
    const after = afterDeploying([everyone(), team('sales', 'a')], everyone('b'))

    expect(after).toEqual([everyone('b'), team('sales', 'a', 'b')])
  })

  it('keeps a template off once it is edited, and forgets skills that have gone', () => {
    const copy = { id: 'skl_1', name: 'guidance.ours', schemaId: 'skl_guidance_audit_trail' }

    expect(withinSkills([everyone('guidance.audit_trail', 'gone')], [copy])).toEqual([
      everyone('guidance.ours'),
    ])
  })
})
