import { useState } from 'react'
import type { Turn } from '../live/merge-turns.ts'

function describe(turn: Turn | undefined, agentName: string) {
  if (!turn) return ''
  if (turn.error?.code === 'cancelled') return 'Stopped.'
  if (turn.error?.code === 'content_filtered') return turn.error.detail
  // Any other failure announces itself, as an alert.
  return turn.error ? '' : `${agentName} said: ${turn.text}`
}

/** Tells screen readers of a reply when it starts and when it is whole, not word by word. */
export function Announcer({ agentName, turns }: { agentName: string; turns: Turn[] }) {
  const [lastAtOpening] = useState(turns.findLast(({ phase }) => phase === 'ended')?.key)
  const lastEnded = turns.findLast(({ phase }) => phase === 'ended')
  const isAnswering = turns.some(({ phase }) => phase !== 'ended')
  const isAsking = turns.some(({ toolCalls }) =>
    toolCalls?.some(({ state }) => state === 'waiting'),
  )
  const doing = isAsking ? 'waits for approval of a tool call' : 'is answering'
  return (
    <div className="visually-hidden" aria-live="polite">
      <p>{lastEnded?.key !== lastAtOpening && describe(lastEnded, agentName)}</p>
      <p>{isAnswering && `${agentName} ${doing}.`}</p>
    </div>
  )
}
