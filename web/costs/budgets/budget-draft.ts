import type { BudgetScopeKind, PeriodKind } from '../../../lib/kernel/schema.ts'
import type { Budget } from '../../../lib/money/budgets/schema.ts'
import { readUsd } from '../../ui/index.ts'

export type BudgetDraft = Pick<Budget, 'hard' | 'alertOnForecast' | 'askIds'> & {
  kind: BudgetScopeKind
  ownerId: string
  period: PeriodKind
  limit: string
  percents: string
}

export const blankDraft: BudgetDraft = {
  kind: 'team',
  ownerId: '',
  period: 'month',
  limit: '',
  hard: true,
  percents: '80, 100',
  alertOnForecast: true,
  askIds: [],
}

export const draftOf = (budget: Budget): BudgetDraft => ({
  kind: budget.scope.kind,
  ownerId: budget.scope.id ?? '',
  period: budget.period,
  limit: budget.limitUsd ?? '',
  hard: budget.hard,
  percents: budget.alertPercents.join(', '),
  alertOnForecast: budget.alertOnForecast,
  askIds: budget.askIds,
})

export const settingsOf = ({ limit, hard, percents, alertOnForecast, askIds }: BudgetDraft) => ({
  limitUsd: readUsd(limit),
  hard,
  alertPercents: percents
    .split(/[\s,%]+/)
    .filter(Boolean)
    .map(Number),
  alertOnForecast,
  askIds,
})

export const isPerRun = ({ kind }: BudgetDraft) => kind === 'each_run' || kind === 'run'

export const hasForecast = ({ kind, period }: BudgetDraft) =>
  !['each_user', 'each_run', 'run'].includes(kind) && (period === 'week' || period === 'month')
