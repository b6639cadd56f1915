import type { RequestView } from '../../lib/runs/requests/schema.ts'
import { Notice, Time } from '../ui/index.ts'
import { lookOf } from './request-badge.tsx'
import { approverOf, waitOf } from './request-words.ts'

/** Who a request waits for, or how it closed. */
export function RequestStanding({ request }: { request: RequestView }) {
  const { status, decision, expiresAt } = request
  if (decision) {
    const { tone, label } = lookOf(request)
    const verdict = decision.edited ? 'Approved with changes' : label
    const words = decision.action === 'answer' ? decision.text : decision.comment
    return (
      <Notice tone={tone} title={`${verdict} by ${decision.byYou ? 'you' : decision.by}`}>
        <Time at={decision.at} />
        {words && (
          <blockquote className="request-quote" dir="auto">
            {words}
          </blockquote>
        )}
      </Notice>
    )
  }
  if (status === 'timed_out') {
    return (
      <Notice title="Nobody replied in time">
        It was for {approverOf(request)}, and timed out <Time at={expiresAt} />.
      </Notice>
    )
  }
  if (status === 'withdrawn') {
    return <Notice title="This was withdrawn">Its run was stopped, so no reply is needed.</Notice>
  }
  if (request.mayDecide) return null
  return (
    <Notice title={waitOf(request)}>
      Times out <Time at={expiresAt} />.
    </Notice>
  )
}
