import './request.css'
import { useEffect, useRef } from 'react'
import type { DecideInput, RequestView } from '../../lib/runs/requests/schema.ts'
import { refresh } from '../api/index.ts'
import { AnswerForm } from './answer-form.tsx'
import { ApprovalForm } from './approval-form.tsx'
import { RequestStanding } from './request-standing.tsx'
import { StandingWork } from './request-work.tsx'
import { UnsentDraft } from './unsent-draft.tsx'
import { useReadOnSight } from './use-inbox-count.ts'
import { useReplyDraft } from './use-reply-draft.ts'
import { useDecide } from './use-request.ts'

/** A request's work, and either the means to decide it or how it stands. Key it by the request. */
export function RequestPanel({ request }: { request: RequestView }) {
  const panel = useRef<HTMLDivElement>(null)
  const draft = useReplyDraft(request.id)
  const decide = useDecide(() => {
    draft.clear()
    // The button that had the focus is gone, and the outcome is above the work.
    panel.current?.focus({ preventScroll: true })
    panel.current?.firstElementChild?.scrollIntoView({ block: 'nearest' })
  })

  useReadOnSight(`/inbox/${request.id}`)

  // The sidebar's count should follow at once when the request opens or closes.
  const isOpen = request.status === 'open'
  useEffect(() => {
    if (!isOpen) return
    const recount = () => void refresh('GET /api/requests')
    recount()
    return recount
  }, [isOpen])

  function onDecide(body: DecideInput) {
    if (!decide.isPending) decide.mutate({ params: { id: request.id }, body })
  }

  const ReplyForm = request.asks === 'answer' ? AnswerForm : ApprovalForm
  const sending = decide.isPending ? decide.variables.body.action : undefined
  return (
    <div ref={panel} className="request-panel stack" tabIndex={-1}>
      <RequestStanding request={request} />
      {isOpen && request.mayDecide ? (
        <ReplyForm {...{ request, draft, sending, onDecide }} error={decide.error} />
      ) : (
        <>
          {!sending && <UnsentDraft request={request} draft={draft} />}
          <StandingWork request={request} />
        </>
      )}
    </div>
  )
}
