import {
  getRateLimits,
  RateLimits,
  SetRateLimitsInput,
  setRateLimits,
} from '../../lib/money/index.ts'
import { route } from '../http/route.ts'

export const rateLimitRoutes = {
  getRateLimits: route({
    method: 'GET',
    path: '/api/rate-limits',
    summary: 'Read how many requests may start paid work in a minute',
    access: 'finance',
    reply: RateLimits,
    handle: ({ deps, actor }) => getRateLimits(deps, actor),
  }),

  setRateLimits: route({
    method: 'PATCH',
    path: '/api/rate-limits',
    summary: 'Set the rate for each person, for each key or for the whole tenant',
    access: 'finance',
    body: SetRateLimitsInput,
    example: { perUser: 20, perKey: 600, perTenant: null },
    reply: RateLimits,
    handle: ({ deps, actor, body }) => setRateLimits(deps, actor, body),
  }),
}
