import { isDeepStrictEqual } from 'node:util'
import { parseUsd } from '../../money/index.ts'
import type { RunnableTool, Verdict } from '../../tools/index.ts'
import type { Errand } from '../errand.ts'
import type { Approval } from '../records/step.ts'

/** The terms on which an errand asks for a tool call's approval, if it does. */
export function approvalOf(errand: Errand): Approval | undefined {
  if (errand.to !== 'person' || !errand.toolCall) return undefined
  const { rule, priceUsd, host } = errand.toolCall
  const { approver } = errand.question
  return { ruleId: rule?.id ?? null, approver, priceUsd: priceUsd ?? '0', host }
}

function isAsShown({ priceUsd, host }: Approval, tool: RunnableTool): boolean {
  const isDearer = priceUsd !== undefined && parseUsd(tool.priceUsd ?? '0') > parseUsd(priceUsd)
  return !isDearer && (host === undefined || host === tool.host)
}

function isByApproverOf({ rule, review }: Verdict, { ruleId, approver }: Approval): boolean {
  if (rule === null) return true
  return rule.id === ruleId && (!approver || isDeepStrictEqual(approver, review?.approver))
}

/** An approval stands for the call that was shown, while no rule denies it or asks someone else. */
export function isCovered(verdict: Verdict, tool: RunnableTool, approved: Approval | undefined) {
  if (!approved || verdict.effect === 'deny') return false
  if (verdict.effect === 'allow') return true
  return isAsShown(approved, tool) && isByApproverOf(verdict, approved)
}
