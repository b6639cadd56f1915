import {
  BillingQuery,
  ExportPlan,
  ExportQuery,
  exportBilling,
  exportCosts,
  planExport,
} from '../../lib/money/index.ts'
import { route } from '../http/route.ts'
import { roomForFile } from '../http/send-csv.ts'

export const exportRoutes = {
  exportCosts: route({
    method: 'GET',
    path: '/api/costs/export',
    summary: 'Download the ledger, for a spreadsheet or as FOCUS 1.2',
    access: 'finance',
    query: ExportQuery,
    reply: 'csv',
    handle: ({ deps, actor, query, c }) => exportCosts(deps, actor, query, roomForFile(c)),
  }),

  planExport: route({
    method: 'GET',
    path: '/api/costs/export/plan',
    summary: 'Learn what an export would hold, or why it would be refused',
    access: 'finance',
    query: ExportQuery,
    reply: ExportPlan,
    handle: ({ deps, actor, query, c }) => planExport(deps, actor, query, roomForFile(c)),
  }),

  exportBilling: route({
    method: 'GET',
    path: '/api/operator/billing',
    summary: 'Download what to bill each tenant for a month, by model',
    access: 'operator',
    query: BillingQuery,
    reply: 'csv',
    handle: ({ deps, actor, query }) => exportBilling(deps, actor, query),
  }),
}
