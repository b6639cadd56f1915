import * as z from 'zod'
import { announce, transact } from '../../aws/index.ts'
import {
  type Actor,
  limits,
  type Page,
  parseInput,
  requireOperator,
  TenantId,
} from '../../kernel/index.ts'
import { getTenantBySlug } from '../../tenants/index.ts'
import { daysOfMonth, lifetime } from '../calendar/periods.ts'
import { type Deps, kindsOfPart } from './parts.ts'
import { LedgerPart, type LedgerPartsQuery } from './schema.ts'

async function requireTenantId(deps: Deps, actor: Actor, slug: string) {
  requireOperator(actor)
  return TenantId.parse((await getTenantBySlug(deps, slug)).id)
}

export async function listLedgerParts(
  deps: Deps,
  actor: Actor,
  slug: string,
  { month }: LedgerPartsQuery,
): Promise<Page<LedgerPart>> {
  const tenantId = await requireTenantId(deps, actor, slug)
  const days = month ? daysOfMonth(month) : lifetime
  const listing = LedgerPart.shape.kind.options.map(async (kind) => {
    const keys = await kindsOfPart[kind].listKeys(deps, tenantId, days)
    return keys.map((key) => ({ kind, key }))
  })
  return { items: (await Promise.all(listing)).flat(), next: null }
}

async function findFaults(deps: Deps, tenantId: TenantId, part: LedgerPart) {
  const { Key, check } = kindsOfPart[part.kind]
  const { key } = parseInput(z.object({ key: Key }), part)
  const faults = (await check(deps, tenantId, key)).map(({ message }) => message)
  const unshown = faults.splice(limits.pageItems)
  return unshown.length > 0 ? [...faults, `And ${unshown.length} more.`] : faults
}

export async function checkLedgerPart(deps: Deps, actor: Actor, slug: string, part: LedgerPart) {
  return { faults: await findFaults(deps, await requireTenantId(deps, actor, slug), part) }
}

/** Answers what was wrong before. The tenant's audit log is told if its figures changed. */
export async function rebuildLedgerPart(deps: Deps, actor: Actor, slug: string, part: LedgerPart) {
  const tenantId = await requireTenantId(deps, actor, slug)
  const faults = await findFaults(deps, tenantId, part)
  await kindsOfPart[part.kind].rebuild(deps, tenantId, part.key)

  // Each budget that was mended has an entry of its own.
  if (faults.length > 0 && part.kind !== 'budgets') {
    const subject = { kind: 'ledger', id: part.key, name: `${part.kind} (${part.key})` }
    const details = { differences: faults.length }
    await transact(announce(deps, tenantId, actor, { type: 'ledger.rebuilt', subject, details }))
  }
  return { faults }
}
