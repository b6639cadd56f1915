import { pageOf } from '../../lib/kernel/index.ts'
import {
  checkLedgerPart,
  LedgerFaults,
  LedgerPart,
  LedgerPartsQuery,
  listLedgerParts,
  rebuildLedgerPart,
} from '../../lib/money/index.ts'
import { findEndings } from '../../lib/runs/index.ts'
import { route } from '../http/route.ts'

const example = { kind: 'rollups', key: '2027-03-31' } as const

export const reconcileRoutes = {
  listLedgerParts: route({
    method: 'GET',
    path: '/api/tenants/:slug/ledger/parts',
    summary: "List what follows from a tenant's ledger, in parts that take one request each",
    access: 'operator',
    query: LedgerPartsQuery,
    reply: pageOf(LedgerPart),
    handle: ({ deps, actor, params, query }) => listLedgerParts(deps, actor, params.slug, query),
  }),

  checkLedgerPart: route({
    method: 'POST',
    path: '/api/tenants/:slug/ledger/check',
    summary: 'Compare one part with the ledger, and change nothing',
    access: 'operator',
    body: LedgerPart,
    example,
    reply: LedgerFaults,
    handle: ({ deps, actor, params, body }) => checkLedgerPart(deps, actor, params.slug, body),
  }),

  rebuildLedgerPart: route({
    method: 'POST',
    path: '/api/tenants/:slug/ledger/rebuild',
    summary: 'Make one part anew from the ledger',
    access: 'operator',
    body: LedgerPart,
    example,
    reply: LedgerFaults,
    handle: ({ deps, actor, params, body }) =>
      rebuildLedgerPart({ ...deps, findEndings }, actor, params.slug, body),
  }),
}
