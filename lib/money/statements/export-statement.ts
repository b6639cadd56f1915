import { type Actor, requireRight } from '../../kernel/index.ts'
import { getTenant } from '../../tenants/index.ts'
import { type Column, csvOf, dialects } from '../exports/csv.ts'
import type { StatementFileQuery } from '../exports/schema.ts'
import { skillLabel } from '../schema.ts'
import { type Deps, getStatement } from './read-statements.ts'
import type { Statement, StatementLine, TeamStatement } from './schema.ts'

type Line = { statement: Statement; team: TeamStatement; line: StatementLine }

const columns: Column<Line>[] = [
  { header: 'month', plain: ({ statement }) => statement.month },
  { header: 'status', plain: ({ statement }) => (statement.draft ? 'draft' : 'closed') },
  { header: 'team', text: ({ team }) => team.name },
  { header: 'kind', plain: ({ line }) => line.kind },
  {
    header: 'name',
    text: ({ line }) => (line.kind === 'skill' ? skillLabel(line.name) : line.name),
  },
  { header: 'purpose', text: ({ line }) => line.purpose },
  { header: 'corrects_month', plain: ({ line }) => line.correctedMonth },
  { header: 'calls', number: ({ line }) => line.calls },
  { header: 'amount_usd', number: ({ line }) => line.amountUsd },
  { header: 'exact_usd', number: ({ line }) => line.exactUsd },
  { header: 'team_id', plain: ({ team }) => team.teamId },
]

/** One way of dividing the month and no subtotals, so that the column of amounts sums to its total. */
export async function exportStatement(
  deps: Deps,
  actor: Actor,
  month: string,
  { by, decimal }: StatementFileQuery,
) {
  requireRight(actor, 'finance')
  const [statement, { slug }] = await Promise.all([
    getStatement(deps, actor, month),
    getTenant(deps.table, actor.tenantId),
  ])
  const batches = statement.teams.map((team) => team[by].map((line) => ({ statement, team, line })))
  const name = `${slug}-statement-${month}-${by}${statement.draft ? '-draft' : ''}.csv`
  return { name, chunks: csvOf(columns, dialects[decimal], batches) }
}
