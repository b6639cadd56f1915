import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import { createBudget, listBudgetOwners } from '../../lib/lifecycle/index.ts'
import {
  Budget,
  BudgetOwner,
  BudgetOwnerQuery,
  BudgetPerson,
  BudgetView,
  CreateBudgetInput,
  deleteBudget,
  EditBudgetInput,
  editBudget,
  finishCount,
  getTenantBudget,
  getTimeZone,
  listBudgetPeople,
  listBudgets,
  listOwnBudgets,
  OwnBudget,
  SetBudgetInput,
  SetTimeZoneInput,
  setTenantBudget,
  setTimeZone,
  TenantTimeZone,
} from '../../lib/money/index.ts'
import { route } from '../http/route.ts'

/** Time for a count's last step, before the host ends the request. */
export const countMarginMs = 10_000

export const budgetRoutes = {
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

  listBudgets: route({
    method: 'GET',
    path: '/api/budgets',
    summary: 'List the budgets, with what is spent and held',
    access: 'finance',
    query: PageQuery,
    reply: pageOf(Budget),
    handle: ({ deps, actor, query }) => listBudgets(deps, actor, query),
  }),

  createBudget: route({
    method: 'POST',
    path: '/api/budgets',
    summary: 'Create a budget, which counts what its period has already cost',
    access: 'finance',
    body: CreateBudgetInput,
    example: { scope: { kind: 'tenant' }, period: 'week', limitUsd: '150', hard: false },
    reply: Budget,
    status: 201,
    async handle({ deps, actor, body, c }) {
      const budget = await createBudget(deps, actor, body)
      c.env.waitUntil(finishCount(deps, actor, budget.id, c.env.deadlineMs - countMarginMs))
      return budget
    },
  }),

  editBudget: route({
    method: 'PATCH',
    path: '/api/budgets/:id',
    summary: "Change a budget's limit, its alerts or whom to ask",
    access: 'finance',
    body: EditBudgetInput,
    example: { limitUsd: '200', alertPercents: [50, 80, 100] },
    reply: Budget,
    handle: ({ deps, actor, params, body }) => editBudget(deps, actor, params.id, body),
  }),

  deleteBudget: route({
    method: 'DELETE',
    path: '/api/budgets/:id',
    summary: "Delete a budget. The tenant's monthly one only loses its limit",
    access: 'finance',
    reply: Budget,
    handle: ({ deps, actor, params }) => deleteBudget(deps, actor, params.id),
  }),

  listBudgetPeople: route({
    method: 'GET',
    path: '/api/budgets/:id/people',
    summary: 'List what each person has spent under a default',
    access: 'finance',
    query: PageQuery,
    reply: pageOf(BudgetPerson),
    handle: ({ deps, actor, params, query }) => listBudgetPeople(deps, actor, params.id, query),
  }),

  listBudgetOwners: route({
    method: 'GET',
    path: '/api/budget-owners',
    summary: 'List the teams, people, keys, agents or skills that can have a budget',
    access: 'finance',
    query: BudgetOwnerQuery,
    reply: pageOf(BudgetOwner),
    handle: ({ deps, actor, query }) => listBudgetOwners(deps, actor, query),
  }),

  listOwnBudgets: route({
    method: 'GET',
    path: '/api/me/budgets',
    summary: 'List the budgets that bind the caller',
    access: 'use',
    reply: pageOf(OwnBudget),
    handle: ({ deps, actor }) => listOwnBudgets(deps, actor),
  }),

  getTimeZone: route({
    method: 'GET',
    path: '/api/time-zone',
    summary: "Read the time zone of the tenant's days",
    access: 'use',
    reply: TenantTimeZone,
    handle: ({ deps, actor }) => getTimeZone(deps, actor),
  }),

  setTimeZone: route({
    method: 'PUT',
    path: '/api/time-zone',
    summary: 'Set the time zone in which budgets reset and costs are dated',
    access: 'finance',
    body: SetTimeZoneInput,
    example: { timeZone: 'Europe/Paris' },
    reply: TenantTimeZone,
    handle: ({ deps, actor, body }) => setTimeZone(deps, actor, body),
  }),
}
