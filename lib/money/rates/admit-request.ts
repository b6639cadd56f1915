import {
  countInWindow,
  countWrite,
  isSharded,
  type MainTable,
  type Write,
} from '../../aws/index.ts'
import { type Clock, RetinueError, type TenantActor } from '../../kernel/index.ts'
import { readTerms, type Terms } from '../terms/read-terms.ts'
import { type NamedRate, ratesFor } from './rates-for.ts'

type Deps = { table: MainTable; clock: Clock }

function rateLimited({ whose, most, setBy }: NamedRate, retryAfterSeconds: number) {
  const detail =
    `${whose} may make ${most.toLocaleString('en')} ${most === 1 ? 'request' : 'requests'} a minute. ` +
    `The count starts again each minute. ${setBy} can raise the limit.`
  return new RetinueError('rate_limited', detail, { retryAfterSeconds })
}

/** Counts a request that starts paid work, or refuses it. Call it before anything is stored. */
export async function admitRequest(deps: Deps, actor: TenantActor, terms?: Terms): Promise<void> {
  const { own, ceiling } = ratesFor(actor, terms ?? (await readTerms(deps, actor.tenantId)))
  for (const rate of [...own, ceiling]) {
    const refusal = await countInWindow(deps, rate)
    if (refusal) throw rateLimited(rate, refusal.retryAfterSeconds)
  }
}

/**
 * Where only a generous ceiling applies, a request can be counted at no cost by this write, in the
 * transaction that stores it. If there is none, or that transaction fails, use `admitRequest`.
 */
export function admissionWrite(deps: Deps, actor: TenantActor, terms: Terms): Write | undefined {
  const { own, ceiling } = ratesFor(actor, terms)
  return own.length === 0 && isSharded(ceiling) ? countWrite(deps, ceiling) : undefined
}
