import type { DomainEvent, MainTable } from '../../aws/index.ts'
import type { Clock } from '../../kernel/index.ts'
import type { Notice } from '../../tenants/index.ts'
import { periodWords } from '../budgets/names.ts'
import type { StoredBudget } from '../budgets/store.ts'
import { addDays } from '../calendar/days.ts'
import { readTerms } from '../terms/read-terms.ts'
import { capitalised, showUsd } from '../words.ts'
import { Alert } from './check-gauge.ts'
import { budgetsPath, findKeepers, ownBudgetsPath, splitByRight } from './keepers.ts'
import { operatorsCap, readWords } from './wording.ts'

function titleOf({ percent, hasRefused }: Alert, subject: string): string {
  if (percent === null) return `${capitalised(subject)} is on course to be exceeded`
  if (hasRefused && percent <= 100) return `${capitalised(subject)} has too little left`
  if (percent === 100) return `${capitalised(subject)} is spent`
  return `${capitalised(subject)} has reached ${percent}%`
}

function consequenceOf({ isOperators, hasRefused }: Alert, { hard }: StoredBudget): string {
  const effect = hasRefused ? 'Calls are being refused.' : 'At the limit, calls are refused.'
  if (isOperators) return `${effect} Only the operator can raise it.`
  return hard ? effect : 'It only alerts, and stops nothing.'
}

function detailOf(alert: Alert, budget: StoredBudget): string {
  const { spentUsd, limitUsd, forecastUsd, lastDay } = alert
  const sentences = [
    `${showUsd(spentUsd)} of ${showUsd(limitUsd)} is spent.`,
    forecastUsd && `At the usual pace it will come to ${showUsd(forecastUsd)}.`,
    consequenceOf(alert, budget),
    budget.period !== 'lifetime' && `It resets on ${addDays(lastDay, 1)}.`,
  ]
  return sentences.filter(Boolean).join(' ')
}

/** For the budget's keepers, and first for the person whose own it is. Money, never content. */
export async function noticesOfAlert(
  deps: { table: MainTable; clock: Clock },
  { tenantId, subject, details }: DomainEvent,
): Promise<Notice[]> {
  const alert = Alert.parse(details)
  const { list } = await readTerms(deps, tenantId)
  const budget = list.budgets.find(({ id }) => id === subject.id)
  if (!budget) return []

  const { kind, id } = budget.scope
  const personId = (kind === 'each_user' && alert.memberId) || (kind === 'user' && id) || null
  const { budgetWords, personName } = await readWords(deps, tenantId, budget, personId)
  const period = periodWords[budget.period]
  const shared = kind === 'each_run' ? 'the budget of one run' : budgetWords
  const words = personId ? `the ${period} budget of ${personName}` : shared
  const keepers = await findKeepers(
    deps.table,
    tenantId,
    alert.isOperators ? { askIds: [] } : budget,
  )
  const { financeIds, otherIds } = splitByRight(keepers.filter(({ id }) => id !== personId))

  const notice = {
    kind: 'budget' as const,
    title: titleOf(alert, alert.isOperators ? operatorsCap : words),
    detail: detailOf(alert, budget),
    mailsDetail: true,
    // Every run has an account of its own, and a trigger may start one each minute.
    topic: kind === 'each_run' ? `${budget.id}#${alert.percent}` : undefined,
  }
  const own = { ...notice, title: titleOf(alert, `your ${period} budget`), path: ownBudgetsPath }
  return [
    { ...own, to: { principalIds: personId ? [personId] : [] } },
    { ...notice, to: { principalIds: financeIds }, path: budgetsPath },
    { ...notice, to: { principalIds: otherIds }, path: '/inbox' },
  ]
}
