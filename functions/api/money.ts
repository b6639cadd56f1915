import { CostQuery, CostReport, reportCosts } from '../../lib/money/index.ts'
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
}
