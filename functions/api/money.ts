import { pageOf } from '../../lib/kernel/index.ts'
import {
  CallsQuery,
  CostCall,
  CostForecast,
  CostQuery,
  CostReport,
  CostTrend,
  ForecastQuery,
  listCalls,
  reportCosts,
  reportForecast,
  reportTrend,
  TrendQuery,
} from '../../lib/money/index.ts'
import { route } from '../http/route.ts'

export const moneyRoutes = {
  reportCosts: route({
    method: 'GET',
    path: '/api/costs',
    summary: 'Break down what was spent, along one axis',
    access: 'finance',
    query: CostQuery,
    reply: CostReport,
    handle: ({ deps, actor, query }) => reportCosts(deps, actor, query),
  }),

  reportTrend: route({
    method: 'GET',
    path: '/api/costs/trend',
    summary: 'Give what was spent on each day, split along one axis',
    access: 'finance',
    query: TrendQuery,
    reply: CostTrend,
    handle: ({ deps, actor, query }) => reportTrend(deps, actor, query),
  }),

  reportForecast: route({
    method: 'GET',
    path: '/api/costs/forecast',
    summary: 'Forecast what this month or week will cost',
    access: 'finance',
    query: ForecastQuery,
    reply: CostForecast,
    handle: ({ deps, actor, query }) => reportForecast(deps, actor, query),
  }),

  listCalls: route({
    method: 'GET',
    path: '/api/costs/calls',
    summary: 'List the calls behind a figure, newest first',
    access: 'finance',
    query: CallsQuery,
    reply: pageOf(CostCall),
    handle: ({ deps, actor, query }) => listCalls(deps, actor, query),
  }),
}
