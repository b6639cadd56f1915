import fc from 'fast-check'
import { expect, it } from 'vitest'
import { flowFaults } from '../../../../lib/agents/flows/check-flow.ts'
import { Flow } from '../../../../lib/agents/index.ts'
import { sha256 } from '../../../../lib/kernel/index.ts'
import { playFlow } from '../../../../lib/runs/flows/play-flow.ts'
import { chair, critic, decides, fails, gives, writer } from './play.ts'

const agents = [writer, critic, chair]
const callees = new Map(
  agents.map(({ id, name }) => [id, { name, inputs: [], skills: [], flow: null }]),
)
const team = ['writer', 'critic']
const kinds = [
  { type: 'agent', agentId: 'writer', task: '{{subject}}' },
  { type: 'condition', test: 'is_empty' },
  { type: 'approval', work: '{{subject}}', reviserId: 'writer', maxRevisions: 1 },
  { type: 'wait', signal: 'go', inputs: {} },
  { type: 'conversation', agentId: 'writer', opening: '{{subject}}', turns: 2 },
  { type: 'orchestrator', agentIds: team, task: '{{subject}}', maxDelegations: 3 },
  { type: 'panel', agentIds: team, moderatorId: 'chair', question: '{{subject}}', rounds: 2 },
]
const labels = {
  condition: ['true', 'false'],
  approval: ['rejected', 'timed_out'],
  wait: ['timed_out'],
}

const sketch = fc.record({
  kind: fc.constantFrom(...kinds),
  join: fc.constantFrom('all', 'any'),
  after: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 3 }),
})

function draw(sketches) {
  const edges = sketches.flatMap(({ after }, to) =>
    (to === 0 ? [] : after).map(([from, label]) => {
      const ons = [undefined, undefined, 'failed', ...(labels[sketches[from % to].kind.type] ?? [])]
      return { from: `n${from % to}`, to: `n${to}`, on: ons[label % ons.length] }
    }),
  )
  const nodes = sketches.map(({ kind, join }, index) => {
    const from = edges.filter(({ to }) => to === `n${index}`).map((edge) => edge.from)
    return { id: `n${index}`, join, inputs: { subject: { from: [...from, 'task'] } }, ...kind }
  })
  return Flow.parse({ nodes: nodes.reverse(), edges })
}

const flows = fc.array(sketch, { minLength: 1, maxLength: 9, size: 'max' }).map(draw)

/** The same errand always has the same outcome under one salt. */
function outcomeFor({ key, errand }, salt) {
  const luck = Number.parseInt(sha256(salt + key).slice(0, 6), 36)
  if (luck % 14 === 0) return fails(errand.to === 'agent' ? 'model_error' : 'timed_out')
  if (errand.to === 'person') {
    const actions = [
      'approve',
      'approve',
      'reject',
      errand.question.maySendBack ? 'send_back' : 'approve',
    ]
    return decides(actions[luck % 4], errand.text, 'Why?')
  }
  if (errand.to !== 'model' || key.endsWith('answer')) return gives(luck % 5 ? key : [])
  const next = luck % 5 ? { agent: team[luck % 2], instruction: key } : null
  return gives({
    facts: '',
    steps: ['Go'],
    note: '',
    finishedSteps: [],
    stalled: luck % 3 > 0,
    next,
  })
}

/** Plays until nothing more can be done, with outcomes arriving in the order that `picks` gives. */
function playOut(flow, salt, picks) {
  const outcomes = new Map()
  const asked = new Map()
  for (let move = 0; ; move++) {
    const state = playFlow({ flow, agents, task: 'Go.', input: {} }, outcomes)
    for (const errand of state.errands) {
      if (!asked.has(errand.key)) asked.set(errand.key, JSON.stringify(errand))
    }
    const open = [...asked].filter(([key]) => !outcomes.has(key)).map(([, errand]) => errand)
    // Nothing is asked for twice, changed once it has been asked for, or dropped.
    expect(state.errands.map((errand) => JSON.stringify(errand)).sort()).toEqual(open.sort())
    if (open.length === 0) return { state, asked }

    const next = state.errands[picks[move % picks.length] % state.errands.length]
    outcomes.set(next.key, outcomeFor(next, salt))
  }
}

const picks = fc.array(fc.nat(), { minLength: 1 })

it('plays every checked flow to the same end, whatever order its outcomes arrive in', () => {
  const ends = new Set()
  const endsAlike = (flow, salt, oneOrder, another) => {
    fc.pre(flowFaults(flow, [], callees).length === 0)
    const played = playOut(flow, salt, oneOrder)

    expect(playOut(flow, salt, another)).toEqual(played)
    const { result, failure } = played.state
    expect([result, failure].filter(Boolean)).toHaveLength(1)
    ends.add(failure?.code ?? 'result')
  }

  fc.assert(fc.property(flows, fc.string(), picks, picks, endsAlike), { seed: 1, numRuns: 150 })

  expect([...ends]).toEqual(
    expect.arrayContaining(['result', 'rejected', 'timed_out', 'model_error']),
  )
})

it('says that a node can never run only of one that never does', () => {
  const neverRuns = (flow, salt) => {
    const doomed = flowFaults(flow, [], callees).map(
      ({ field }) => flow.nodes[field.split('.')[2]].id,
    )
    fc.pre(doomed.length > 0)

    const { nodes } = playOut(flow, salt, [0]).state

    for (const { status } of nodes.filter(({ id }) => doomed.includes(id))) {
      expect(status).toMatch(/skipped|pending/)
    }
  }

  fc.assert(fc.property(flows, fc.string(), neverRuns), { seed: 1 })
})

it('finds a cycle in a graph exactly when it has one', () => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f']
  const nodes = ids.map((id) => ({ id, type: 'wait', minutes: 1 }))
  const edge = fc.record({ from: fc.constantFrom(...ids), to: fc.constantFrom(...ids) })

  const findsCycle = (edges) => {
    // Only a cycle lets a walk be as long as there are nodes.
    let reached = ids
    for (const _ of ids)
      reached = edges.filter(({ from }) => reached.includes(from)).map(({ to }) => to)

    const faults = flowFaults(Flow.parse({ nodes, edges }), [], callees)

    expect(faults.some(({ message }) => message.includes('cycle'))).toBe(reached.length > 0)
  }

  fc.assert(fc.property(fc.array(edge, { maxLength: 7 }), findsCycle), { seed: 1, numRuns: 300 })
})
