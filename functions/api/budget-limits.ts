import { PageQuery, pageOf } from '../../lib/kernel/index.ts'
import {
  askForMore,
  BudgetOutlook,
  DecidedRaise,
  DecideRaiseInput,
  decideRaise,
  finishCount,
  getBudgetOutlook,
  getOwnRaise,
  listRaises,
  OwnRaise,
  Raise,
} from '../../lib/money/index.ts'
import { BudgetWaits, countBudgetWaits } from '../../lib/runs/index.ts'
import { route } from '../http/route.ts'
import { countMarginMs } from './budgets.ts'

export const budgetLimitRoutes = {
  getOwnRaise: route({
    method: 'GET',
    path: '/api/budgets/:id/raise',
    summary: 'Say whom to ask for more of a budget, and how your request stands',
    access: 'use',
    reply: OwnRaise,
    handle: ({ deps, actor, params }) => getOwnRaise(deps, actor, params.id),
  }),

  askForMore: route({
    method: 'PUT',
    path: '/api/budgets/:id/raise',
    summary: 'Ask for more of a budget, once in its period',
    access: 'use',
    reply: OwnRaise,
    handle: ({ deps, actor, params }) => askForMore(deps, actor, params.id),
  }),

  listRaises: route({
    method: 'GET',
    path: '/api/raises',
    summary: 'List the open requests for more budget',
    access: 'finance',
    query: PageQuery,
    reply: pageOf(Raise),
    handle: ({ deps, actor, query }) => listRaises(deps, actor, query),
  }),

  decideRaise: route({
    method: 'POST',
    path: '/api/raises/:id/decision',
    summary: 'Grant or decline a request for more budget',
    access: 'finance',
    body: DecideRaiseInput,
    example: { action: 'grant', limitUsd: '750' },
    reply: DecidedRaise,
    async handle({ deps, actor, params, body, c }) {
      const decided = await decideRaise(deps, actor, params.id, body)
      c.env.waitUntil(finishCount(deps, actor, decided.budgetId, c.env.deadlineMs - countMarginMs))
      return decided
    },
  }),

  countBudgetWaits: route({
    method: 'GET',
    path: '/api/budget-waits',
    summary: 'Count the runs that wait for each budget',
    access: 'finance',
    reply: BudgetWaits,
    handle: ({ deps, actor }) => countBudgetWaits(deps, actor),
  }),

  getBudgetOutlook: route({
    method: 'GET',
    path: '/api/budget-outlook',
    summary: 'Forecast what is still to be spent under each budget',
    access: 'finance',
    reply: BudgetOutlook,
    handle: ({ deps, actor }) => getBudgetOutlook(deps, actor),
  }),
}
