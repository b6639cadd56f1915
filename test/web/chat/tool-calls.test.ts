import { expect, it } from 'vitest'
import { applyEvent, noReplyYet } from '../../../web/chat/live/live-reply.ts'
import { placeCalls } from '../../../web/chat/tool-calls/place-calls.ts'
import { sourcesOf } from '../../../web/chat/tool-calls/sources-of.ts'
import { holdsHidden, splitHidden } from '../../../web/runs/tool-calls/split-hidden.ts'
import { phraseOf } from '../../../web/runs/tool-calls/tool-looks.ts'

it("follows a call through its approval, and leaves a delegate's call out", () => {
  const events = [
    { type: 'TOOL_CALL_START', toolCallId: 'd', toolCallName: 'delegate__clerk' },
    { type: 'TOOL_CALL_START', toolCallId: 'a', toolCallName: 'x', metadata: { title: 'X' } },
    { type: 'SUBAGENT_STARTED', parentToolCallId: 'a', subagentRunId: 'r', metadata: {} },
    { type: 'SUBAGENT_FINISHED', subagentRunId: 'another' },
    { type: 'SUBAGENT_FINISHED', subagentRunId: 'r' },
    { type: 'TOOL_CALL_RESULT', toolCallId: 'a', content: 'No', metadata: { state: 'failed' } },
  ]
  const states = events.map((_, last) => {
    const { toolCalls } = events.slice(0, last + 1).reduce(applyEvent, noReplyYet)
    return toolCalls.map(({ state }) => state).join()
  })
  expect(states).toEqual(['', 'running', 'waiting', 'waiting', 'running', 'failed'])
})

it('keeps every word and call of a reply, wherever the calls say that they stand', () => {
  const calls = [undefined, 0, 4, 5, 99].map((textAt) => ({ textAt }))
  const parts = placeCalls('One.\n\nTwo.', calls)
  expect(parts.map(({ text, calls }) => [text.trim(), calls.length])).toEqual([
    ['', 2],
    ['One.', 2],
    ['Two.', 1],
  ])
})

it('lists each web page once, the used ones first, and no other kind of address', () => {
  const found = ['https://a.example/', 'javascript:void 0', 'mailto:x@a.example', '/keys']
  const sources = [...found, 'https://b.example/'].map((url) => ({ title: '', url }))
  const calls = [
    { name: 'web_search', sources },
    { name: 'read_web_page', sources: sources.slice(-1) },
  ]
  expect(sourcesOf('', calls).map(({ title, isUsed }) => [title, isUsed])).toEqual([
    ['b.example', true],
    ['a.example', false],
  ])
})

it('never says that a call was made unless it was', () => {
  const mail = { name: 'send_mail', title: 'Send mail', arguments: { to: ['x@a.example'] } }
  const wordsOf = (state: string) => phraseOf({ ...mail, state }).words
  expect(['waiting', 'denied', 'failed'].map(wordsOf)).toEqual(Array(3).fill('Send mail to'))
  expect(wordsOf('done')).toBe('Sent mail to')
})

it('tells calls of one operation apart by their first plain argument', () => {
  const call = { name: 'shop__getOrder', title: 'Get an order', state: 'done' }
  expect(phraseOf({ ...call, arguments: { body: {}, id: 7 } }).detail).toBe('shop · id: 7')
})

it.each(['202E', '2066', '200B', '00A0', '0000', '3164', '2028', 'FE0F', 'E0041', 'D800'])(
  'shows U+%s by its code',
  (code) => {
    const text = `a${String.fromCodePoint(Number.parseInt(code, 16))}b`
    expect(splitHidden(text).map(({ text }) => text)).toEqual(['a', `U+${code}`, 'b'])
    expect(holdsHidden({ list: [{ [text]: 1 }] })).toBe(true)
  },
)

it('leaves the scripts of the world, emoji and line ends as they are', () => {
  expect(holdsHidden('Grüße\n\tשלום 你好 ❤️')).toBe(false)
})
