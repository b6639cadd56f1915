import type { Decision } from './schema.ts'

function verdictOf({ action, text, edited }: Decision): string {
  switch (action) {
    case 'approve':
      return edited ? `Approved, with changes. It now reads:\n\n${text}` : 'Approved.'
    case 'send_back':
      return 'Sent back. Rework it, and ask again.'
    case 'reject':
      return 'Rejected. Do not go ahead with it.'
    case 'answer':
      return text
  }
}

/** A decision in words, for the model that asked. */
export const describeDecision = (decision: Decision) =>
  decision.comment ? `${verdictOf(decision)}\n\nComment: ${decision.comment}` : verdictOf(decision)
