import { announce, type MainTable, transact, untilUncontended } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  invalidInput,
  RetinueError,
  requireRight,
} from '../../kernel/index.ts'
import { readTerms, type Terms } from '../terms/read-terms.ts'
import { ceilingOf } from './rates-for.ts'
import type { RateLimits, SetRateLimitsInput } from './schema.ts'
import { ratesTerm } from './store.ts'

type Deps = { table: MainTable; clock: Clock }

const fields = ['perUser', 'perKey', 'perTenant'] as const

export async function getRateLimits(deps: Deps, actor: Actor): Promise<RateLimits> {
  requireRight(actor, 'finance')
  const terms = await readTerms(deps, actor.tenantId)
  return { ...terms.rates, ceiling: ceilingOf(terms) }
}

/** A rate that the operator's ceiling has since sunk below may stay as it is. */
function requireUnderCeiling(terms: Terms, input: SetRateLimitsInput) {
  const ceiling = ceilingOf(terms)
  const message = `The operator allows ${ceiling.toLocaleString('en')} requests a minute at most.`
  const faults = fields
    .filter((field) => (input[field] ?? 0) > ceiling && input[field] !== terms.rates[field])
    .map((field) => ({ field, message }))
  if (faults.length > 0) throw invalidInput(faults)
}

export async function setRateLimits(deps: Deps, actor: Actor, input: SetRateLimitsInput) {
  requireRight(actor, 'finance')

  await untilUncontended(async () => {
    const terms = await readTerms(deps, actor.tenantId)
    const { revision, ...rates } = { ...terms.rates, ...input }
    if (revision !== terms.rates.revision) {
      const detail = 'Someone else changed the rate limits. Reload them first.'
      throw new RetinueError('stale_revision', detail)
    }
    requireUnderCeiling(terms, input)

    const saved = await transact(
      ratesTerm.replace(deps.table, actor.tenantId, { ...rates, revision }),
      announce(deps, actor.tenantId, actor, {
        type: 'rate_limits.changed',
        subject: { kind: 'tenant', id: actor.tenantId },
        details: rates,
      }),
    )
    return saved || undefined
  })
  return getRateLimits(deps, actor)
}
