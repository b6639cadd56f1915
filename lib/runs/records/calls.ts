import type { Activity } from '../../threads/index.ts'
import type { Approval, Outcome, Step } from './step.ts'

/** A call that could not begin is answered, and has no child. Nor has a tool's, but to ask. */
type Call = {
  id: string
  state: 'begun' | 'launched' | 'answered' | 'to_reopen' | 'approved' | 'sent'
  child?: Activity
  outcome?: Outcome
  /** Of a tool: its child asks for approval, it has been approved, and it has been sent. */
  approval?: Approval
  approved?: Approval
  wasSent?: boolean
}
export type Calls = Map<string, Call>

export type OpenCall = Call & { child: Activity }

/** These children do no work of their own. They cost nothing while they last. */
export const isIdle = ({ kind }: Activity) => kind === 'request' || kind === 'wait'

/** Where each call stands. A call that a retry starts afresh is not among them until it does. */
export function callsOf(steps: Step[]): Calls {
  const calls: Calls = new Map()
  const change = (id: string, changes: Omit<Call, 'id'>) =>
    calls.set(id, { ...calls.get(id), id, ...changes })

  function retry(id: string) {
    const { child, wasSent } = calls.get(id) ?? {}
    // Whatever came of it, it may have taken effect.
    if (wasSent) return
    if (child && !isIdle(child)) change(id, { state: 'to_reopen', outcome: undefined })
    else calls.delete(id)
  }

  for (const step of steps) {
    switch (step.type) {
      case 'begun':
        change(step.callId, { state: 'begun', child: step.child, approval: step.approval })
        break
      case 'approved':
        change(step.callId, {
          state: 'approved',
          child: undefined,
          approved: { ...calls.get(step.callId)?.approval, ruleId: step.ruleId },
        })
        break
      case 'sent':
        change(step.callId, { state: 'sent', wasSent: true })
        break
      case 'launch':
        for (const id of step.callIds) change(id, { state: 'launched' })
        break
      case 'reopened':
        change(step.callId, { state: 'launched' })
        break
      case 'result':
        change(step.result.callId, { state: 'answered' })
        break
      case 'collected':
        change(step.callId, { state: 'answered', outcome: step.outcome })
        break
      case 'retry':
        for (const id of step.callIds) retry(id)
    }
  }
  return calls
}

/** The calls whose children the run is waiting for. */
export const openCallsOf = (calls: Calls) =>
  [...calls.values()].filter((call): call is OpenCall => call.state !== 'answered' && !!call.child)

export const awaitedChildren = (steps: Step[]) =>
  openCallsOf(callsOf(steps)).map(({ child }) => child)

/** The children that may still be at work: those awaited, and those that report later. */
export const liveChildren = (steps: Step[]) => [
  ...awaitedChildren(steps),
  ...steps.flatMap((step) => (step.type === 'begun' && step.detached ? step.child : [])),
]

export const outcomesOf = (calls: Calls) =>
  new Map(
    [...calls.values()].flatMap(({ id, outcome }) => (outcome ? [[id, outcome] as const] : [])),
  )
