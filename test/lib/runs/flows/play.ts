import { Flow } from '../../../../lib/agents/index.ts'
import { playFlow } from '../../../../lib/runs/flows/play-flow.ts'

export const anAgent = (name: string, fields = {}) => ({
  id: name.toLowerCase(),
  agentId: name.toLowerCase(),
  slug: name.toLowerCase(),
  name,
  description: `${name} helps.`,
  inputs: [],
  namedSkills: [],
  ...fields,
})

export const [writer, critic, chair] = ['Writer', 'Critic', 'Chair'].map((name) => anAgent(name))

export const gives = (output) => ({ status: 'succeeded', output, truncated: false })
export const fails = (code = 'model_error') => ({
  status: 'failed',
  error: { code, detail: 'No.' },
})
export const decides = (action, text = '', comment = null) =>
  gives({ action, text, comment, edited: false })

/** Answers each errand as it is asked for, until the flow ends or `answer` gives nothing. */
export function play(graph, answer, fields = {}) {
  const start = { agents: [writer, critic, chair], task: 'Go.', input: {}, ...fields }
  const flow = Flow.parse(graph)
  const outcomes = new Map()
  const sent = new Map()
  for (;;) {
    const state = playFlow({ ...start, flow }, outcomes)
    const next = state.errands.find(({ key }) => !sent.has(key))
    if (!next || state.failure) {
      const statuses = Object.fromEntries(state.nodes.map(({ id, status }) => [id, status]))
      return { ...state, statuses, sent, keys: [...sent.keys()] }
    }
    sent.set(next.key, next.errand)
    const outcome = answer({ key: next.key, ...next.errand })
    if (outcome) outcomes.set(next.key, outcome)
  }
}
