import { useState } from 'react'
import type { Turn } from '../live/merge-turns.ts'

function describe(turn: Turn | undefined, agentName: string) {
  if (!turn) return ''
  if (turn.error?.code === 'cancelled') return 'Stopped.'
  // A failure announces itself, as an alert.
  return turn.error ? '' : `${agentName} said: ${turn.text}`
}

/** Tells screen readers of a reply when it starts and when it is whole, not word by word. */
export function Announcer({ agentName, turns }: { agentName: string; turns: Turn[] }) {
  const [lastAtOpening] = useState(turns.findLast(({ phase }) => phase === 'ended')?.key)
  const lastEnded = turns.findLast(({ phase }) => phase === 'ended')
  const isAnswering = turns.some(({ phase }) => phase !== 'ended')
  return (
    <div className="visually-hidden" aria-live="polite">
      <p>{lastEnded?.key !== lastAtOpening && describe(lastEnded, agentName)}</p>
      <p>{isAnswering && `${agentName} is answering.`}</p>
    </div>
  )
}
