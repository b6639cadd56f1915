import { expect, it } from 'vitest'
import { applyEvent, noReplyYet, textOf } from '../../../../web/chat/live/live-reply.ts'

const text = (messageId: string, delta: string) => ({
  type: 'TEXT_MESSAGE_CONTENT',
  messageId,
  delta,
})

it('keeps reasoning apart, and starts a paragraph for each message', () => {
  const reasoning = { type: 'REASONING_MESSAGE_CONTENT', messageId: 'a', delta: 'Hm.' }
  const reply = [reasoning, text('a', 'One'), text('a', '.'), text('b', 'Two.')].reduce(
    applyEvent,
    noReplyYet,
  )
  expect([textOf(reply, 'reasoning'), textOf(reply, 'text')]).toEqual(['Hm.', 'One.\n\nTwo.'])
})

it('forgets only the messages that a crash cut short', () => {
  const discard = { type: 'CUSTOM', name: 'discard', value: 'b-' }
  const events = [text('a-0', 'Kept.'), text('b-0', 'Los'), discard, text('b-0', 'Again.')]
  expect(textOf(events.reduce(applyEvent, noReplyYet), 'text')).toBe('Kept.\n\nAgain.')
})
