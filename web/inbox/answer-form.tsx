import { Button, Form, TextArea } from '../ui/index.ts'
import type { ReplyFormProps } from './approval-form.tsx'
import { Work } from './request-work.tsx'

export function AnswerForm({ request, draft, sending, error, onDecide }: ReplyFormProps) {
  const decline = () => onDecide({ action: 'reject', comment: draft.words.trim() || undefined })
  return (
    <Form onSubmit={() => onDecide({ action: 'answer', text: draft.words })} error={error}>
      <Work text={request.text} />
      <TextArea
        name="text"
        label="Your answer"
        rows={3}
        dir="auto"
        value={draft.words}
        onChange={draft.setWords}
      />
      <div className="row">
        <Button type="submit" variant="primary" busy={sending === 'answer'}>
          Send answer
        </Button>
        <Button busy={sending === 'reject'} onClick={decline}>
          Decline to answer
        </Button>
      </div>
    </Form>
  )
}
