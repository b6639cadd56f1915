import { expect, it } from 'vitest'
import { noReplyYet } from '../../../../web/chat/live/live-reply.ts'
import { mergeTurns } from '../../../../web/chat/live/merge-turns.ts'

function stored(turn: number, question: string, answer?: string) {
  const shared = { turn, runId: `run-${turn}`, status: answer ? 'succeeded' : 'open', error: null }
  const reply = answer ? [{ ...shared, role: 'assistant', text: answer }] : []
  return [...reply, { ...shared, role: 'user', text: question }]
}

const sent = (text: string, outgoing: object, reply = {}) => ({
  key: text,
  outgoing: { ask: { text }, afterTurn: 0, ...outgoing },
  reply: { ...noReplyYet, ...reply },
  isSettled: false,
})

const writing = (runId: string, text: string) => ({
  runId,
  phase: 'writing',
  passages: [{ kind: 'text', text }],
})

const shown = (turns) => turns.map(({ ask, text, phase }) => [ask?.text, text, phase])

it('fills an open turn from its stream, and queues those behind it', () => {
  const messages = [...stored(2, 'Two'), ...stored(1, 'One')]
  expect(shown(mergeTurns(messages, [sent('One', {}, writing('run-1', 'So far'))]))).toEqual([
    ['One', 'So far', 'writing'],
    ['Two', '', 'queued'],
  ])
})

it('prefers the stored reply once the turn has ended', () => {
  const turns = mergeTurns(stored(1, 'One', 'Whole'), [sent('One', {}, writing('run-1', 'Wh'))])
  expect(shown(turns)).toEqual([['One', 'Whole', 'ended']])
})

it('shows a message once if it is read back before its stream names the run', () => {
  expect(mergeTurns(stored(1, 'One'), [sent('One', {})])).toHaveLength(1)
})

it('shows a message that repeats an earlier one as a turn of its own', () => {
  expect(mergeTurns(stored(1, 'Yes', 'Good'), [sent('Yes', { afterTurn: 1 })])).toHaveLength(2)
})

it('hides what an edit replaces, even turns that this tab streamed', () => {
  const messages = [...stored(3, 'Three', '3'), ...stored(2, 'Two', '2'), ...stored(1, 'One', '1')]
  const live = [
    { ...sent('Three', {}, { runId: 'run-3', phase: 'ended' }), isSettled: true },
    sent('Deux', { replaceTurn: 2, afterTurn: 3 }),
  ]
  expect(shown(mergeTurns(messages, live))).toEqual([
    ['One', '1', 'ended'],
    ['Deux', '', 'waiting'],
  ])
})
