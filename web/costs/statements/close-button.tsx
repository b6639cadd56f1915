import { Lock } from 'lucide-react'
import { useState } from 'react'
import type { StatementSummary } from '../../../lib/money/statements/schema.ts'
import { useAction } from '../../api/index.ts'
import { Button, Confirm, toast } from '../../ui/index.ts'
import { inDollars, nameOfMonth } from './wording.ts'

/** Shows only for a month that has ended and is not yet closed. */
export function CloseButton({ summary, size }: { summary: StatementSummary; size?: 'small' }) {
  const [isAsking, setIsAsking] = useState(false)
  const name = nameOfMonth(summary.month)
  const close = useAction('POST /api/statements/:month/close', {
    refreshes: ['GET /api/statements', 'GET /api/statements/:month'],
    onSuccess: () => toast(`Closed ${name}`),
  })
  if (summary.state !== 'ended') return null

  return (
    <>
      <Button
        icon={Lock}
        size={size}
        variant={size ? 'secondary' : 'primary'}
        onClick={() => setIsAsking(true)}
      >
        Close month<span className="visually-hidden">, {name}</span>
      </Button>
      {isAsking && (
        <Confirm
          title={`Close ${name}?`}
          confirmLabel="Close the month"
          onConfirm={() => close.mutateAsync({ params: { month: summary.month } })}
          onClose={() => setIsAsking(false)}
        >
          Each team’s statement is frozen with today’s names, at a total of{' '}
          {inDollars(summary.amountUsd)}. A month cannot be opened again. A later correction shows
          in the month in which it is made.
        </Confirm>
      )}
    </>
  )
}
