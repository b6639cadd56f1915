import {
  BudgetView,
  CostQuery,
  CostReport,
  getTenantBudget,
  reportCosts,
  SetBudgetInput,
  setTenantBudget,
} from '../../lib/money/index.ts'
import { route } from '../http/route.ts'

export const moneyRoutes = {
  getTenantBudget: route({
    method: 'GET',
    path: '/api/budgets/tenant',
    summary: "Read the tenant's monthly budget",
    access: 'finance',
    reply: BudgetView,
    handle: ({ deps, actor }) => getTenantBudget(deps, actor),
  }),

  setTenantBudget: route({
    method: 'PUT',
    path: '/api/budgets/tenant',
    summary: "Set or lift the tenant's monthly limit",
    access: 'finance',
    body: SetBudgetInput,
    example: { limitUsd: '500', period: 'month' },
    reply: BudgetView,
    handle: ({ deps, actor, body }) => setTenantBudget(deps, actor, body),
  }),

  reportCosts: route({
    method: 'GET',
    path: '/api/costs',
    summary: 'Break down what was spent, along one axis',
    access: 'finance',
    query: CostQuery,
    reply: CostReport,
    handle: ({ deps, actor, query }) => reportCosts(deps, actor, query),
  }),
}
