import { pageOf } from '../../lib/kernel/index.ts'
import {
  closeMonth,
  exportStatement,
  getStatement,
  listStatements,
  Statement,
  StatementFileQuery,
  StatementSummary,
  StatementsQuery,
} from '../../lib/money/index.ts'
import { route } from '../http/route.ts'

export const statementRoutes = {
  listStatements: route({
    method: 'GET',
    path: '/api/statements',
    summary: 'List the months with their states and totals, newest first',
    access: 'finance',
    query: StatementsQuery,
    reply: pageOf(StatementSummary),
    handle: ({ deps, actor, query }) => listStatements(deps, actor, query),
  }),

  getStatement: route({
    method: 'GET',
    path: '/api/statements/:month',
    summary: "Read a month's statements by team, which are a draft until it is closed",
    access: 'finance',
    reply: Statement,
    handle: ({ deps, actor, params }) => getStatement(deps, actor, params.month),
  }),

  closeMonth: route({
    method: 'POST',
    path: '/api/statements/:month/close',
    summary: 'Close a month that has ended, and freeze its statements for good',
    access: 'finance',
    reply: Statement,
    handle: ({ deps, actor, params }) => closeMonth(deps, actor, params.month),
  }),

  exportStatement: route({
    method: 'GET',
    path: '/api/statements/:month/export',
    summary: "Download the lines of a month's statements",
    access: 'finance',
    query: StatementFileQuery,
    reply: 'csv',
    handle: ({ deps, actor, params, query }) => exportStatement(deps, actor, params.month, query),
  }),
}
