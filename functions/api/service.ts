import * as z from 'zod'
import { route } from '../http/route.ts'

export const serviceRoutes = {
  getHealth: route({
    method: 'GET',
    path: '/health',
    summary: 'Answer once requests can be served',
    access: 'public',
    reply: z.object({ status: z.literal('ok') }),
    handle: async () => ({ status: 'ok' as const }),
  }),
}
