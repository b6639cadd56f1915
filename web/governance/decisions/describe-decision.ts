import type { LoggedDecision, Outcome } from '../../../lib/tools/compliance/decisions/schema.ts'

const outcomes: Record<Outcome, string> = {
  approved: 'Approved',
  rejected: 'Rejected',
  timed_out: 'Nobody answered in time',
  withdrawn: 'Withdrawn',
}

/** Undefined unless somebody was asked. */
export function describeAnswer({ effect, answer }: LoggedDecision): string | undefined {
  if (!answer) return effect === 'ask' ? 'No answer yet' : undefined
  return answer.by ? `${outcomes[answer.outcome]} by ${answer.by.name}` : outcomes[answer.outcome]
}

export const describeDecider = ({ effect, rule }: LoggedDecision) =>
  rule?.name ?? (effect === 'block' ? 'Content policy' : 'The default')

export const describeCaller = ({ agent }: LoggedDecision) => agent?.name ?? 'The try-it form'

export const describeSubject = ({ tool }: LoggedDecision) => tool ?? 'A message or an answer'
