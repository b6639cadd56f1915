import type { BudgetOwner } from '../../../lib/money/budgets/schema.ts'
import { useAll } from '../../api/index.ts'

export const holderKinds = [
  { kind: 'team', one: 'Team', many: 'Teams' },
  { kind: 'user', one: 'Person', many: 'People' },
  { kind: 'key', one: 'API key', many: 'API keys' },
  { kind: 'agent', one: 'Agent', many: 'Agents' },
] as const

export type Holder = BudgetOwner & { kind: (typeof holderKinds)[number]['kind'] }

function useHoldersOf(kind: Holder['kind']) {
  const query = useAll('GET /api/budget-owners', { query: { kind } })
  const sorted = query.data?.toSorted((one, other) => one.name.localeCompare(other.name))
  return { ...query, data: sorted?.map((holder): Holder => ({ ...holder, kind })) }
}

/** Everything that can have a tag, as one query. */
export function useHolders() {
  const queries = [
    useHoldersOf('team'),
    useHoldersOf('user'),
    useHoldersOf('key'),
    useHoldersOf('agent'),
  ]
  const isWhole = queries.every(({ data }) => data)
  return {
    data: isWhole ? queries.flatMap(({ data = [] }) => data) : undefined,
    error: queries.find(({ error }) => error)?.error ?? null,
    refetch: () => Promise.all(queries.map(({ refetch }) => refetch())),
  }
}
