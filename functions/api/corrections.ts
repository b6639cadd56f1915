import {
  bookCorrection,
  CallCost,
  CallDetail,
  getCall,
  MoveCostInput,
  RestateCostInput,
} from '../../lib/money/index.ts'
import { getTenantBySlug } from '../../lib/tenants/index.ts'
import { route } from '../http/route.ts'

export const correctionRoutes = {
  getCall: route({
    method: 'GET',
    path: '/api/costs/calls/:id',
    summary: 'Read a call of the ledger: its counts, prices, owners and corrections',
    access: 'finance',
    reply: CallDetail,
    handle: ({ deps, actor, params }) => getCall(deps, actor, { callId: params.id }),
  }),

  moveCost: route({
    method: 'POST',
    path: '/api/costs/calls/:id/corrections',
    summary: "Move a call's cost to another team or tag, by two rows that sum to zero",
    access: 'finance',
    body: MoveCostInput,
    example: { teamId: null, reason: 'This was work for the whole organisation.' },
    idempotent: true,
    reply: CallDetail,
    status: 201,
    handle: ({ deps, actor, params, body, idempotencyKey }) =>
      bookCorrection(deps, actor, { ...body, callId: params.id, idempotencyKey }),
  }),

  getTenantCall: route({
    method: 'GET',
    path: '/api/tenants/:slug/calls/:id',
    summary: "Read what one of a tenant's calls cost",
    access: 'operator',
    reply: CallCost,
    async handle({ deps, actor, params }) {
      const tenant = await getTenantBySlug(deps, params.slug)
      return getCall(deps, actor, { tenantId: tenant.id, callId: params.id })
    },
  }),

  restateCost: route({
    method: 'POST',
    path: '/api/tenants/:slug/calls/:id/corrections',
    summary: 'Change what a tenant pays for a call, by booking the difference today',
    access: 'operator',
    body: RestateCostInput,
    example: { costUsd: '0.0001', reason: "The provider's log has the real count." },
    idempotent: true,
    reply: CallCost,
    status: 201,
    async handle({ deps, actor, params, body, idempotencyKey }) {
      const tenant = await getTenantBySlug(deps, params.slug)
      const call = { tenantId: tenant.id, callId: params.id }
      return bookCorrection(deps, actor, { ...body, ...call, idempotencyKey })
    },
  }),
}
