import type { Role } from '../../lib/kernel/index.ts'
import type { RequestSummary } from '../../lib/runs/requests/schema.ts'

const holders: Record<Role, string> = {
  member: 'a member',
  builder: 'a builder',
  finance: 'someone in finance',
  admin: 'an admin',
  owner: 'an owner',
}

export const approverOf = ({ approver, approverName }: RequestSummary) =>
  approver.kind === 'role' ? holders[approver.role] : (approverName ?? 'a colleague')

/** A question's title is only its opening words. */
export const headingOf = ({ asks, title, agentName }: RequestSummary) =>
  asks === 'answer' ? `${agentName} has a question` : title

export function waitOf(request: RequestSummary) {
  const reply = request.asks === 'answer' ? 'answer' : 'approval'
  return request.mayDecide ? `Needs your ${reply}` : `Waiting for ${approverOf(request)}`
}
