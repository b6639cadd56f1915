import { formatUsd, sum } from '../amount.ts'
import { formatCents, shareCents, toCents } from '../apportion.ts'
import type { StatementLine, TeamStatement } from './schema.ts'

type Exact = { amount: bigint; calls: number }

export type ExactLine = Pick<StatementLine, 'kind' | 'name' | 'purpose' | 'correctedMonth'> & Exact

export type ExactTeam = Pick<TeamStatement, 'teamId' | 'name'> &
  Record<'work' | 'tags' | 'models', ExactLine[]> & { estimated: bigint }

export const totalOf = (parts: Exact[]): Exact => ({
  amount: sum(parts.map(({ amount }) => amount)),
  calls: parts.reduce((calls, part) => calls + part.calls, 0),
})

export const figuresOf = ({ amount, calls }: Exact, cents = toCents(amount)) => ({
  calls,
  amountUsd: formatCents(cents),
  exactUsd: formatUsd(amount),
})

const roundLines = (teamCents: bigint, lines: ExactLine[]): StatementLine[] =>
  shareCents(teamCents, lines).map(([{ amount, calls, ...line }, cents]) => ({
    ...line,
    ...figuresOf({ amount, calls }, cents),
  }))

/** Rounds the total once, shares its cents among the teams, and each team's among its lines. */
export function roundTeams(exactTeams: ExactTeam[]) {
  const totalled = exactTeams.map((team) => ({ ...team, ...totalOf(team.work) }))
  const total = totalOf(totalled)
  const teams = shareCents(toCents(total.amount), totalled).map(
    ([team, cents]): TeamStatement => ({
      teamId: team.teamId,
      name: team.name,
      ...figuresOf(team, cents),
      estimatedUsd: formatUsd(team.estimated),
      work: roundLines(cents, team.work),
      tags: roundLines(cents, team.tags),
      models: roundLines(cents, team.models),
    }),
  )
  return { ...figuresOf(total), teams }
}
