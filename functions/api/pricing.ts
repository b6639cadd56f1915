import {
  getTenantPricing,
  SetPricingInput,
  setTenantPricing,
  TenantPricing,
} from '../../lib/models/index.ts'
import { route } from '../http/route.ts'

export const pricingRoutes = {
  getTenantPricing: route({
    method: 'GET',
    path: '/api/tenants/:slug/pricing',
    summary: "Read a tenant's markup and negotiated prices",
    access: 'operator',
    reply: TenantPricing,
    handle: ({ deps, actor, params }) => getTenantPricing(deps, actor, params.slug),
  }),

  setTenantPricing: route({
    method: 'PUT',
    path: '/api/tenants/:slug/pricing',
    summary: "Set a tenant's markup and negotiated prices, for calls from now on",
    access: 'operator',
    body: SetPricingInput,
    example: { markupPercent: '12.5', negotiated: [] },
    reply: TenantPricing,
    handle: ({ deps, actor, params, body }) => setTenantPricing(deps, actor, params.slug, body),
  }),
}
