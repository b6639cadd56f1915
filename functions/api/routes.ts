import { chatRoutes } from '../chat/routes.ts'
import { agentRoutes, skillRoutes } from './agents.ts'
import { belongingRoutes } from './belongings.ts'
import { keyRoutes } from './keys.ts'
import { moneyRoutes } from './money.ts'
import { peopleRoutes } from './people.ts'
import { runRoutes } from './runs.ts'
import { serviceRoutes } from './service.ts'
import { sessionRoutes } from './sessions.ts'
import { teamRoutes } from './teams.ts'
import { tenantRoutes } from './tenants.ts'
import { threadRoutes } from './threads.ts'

export const allRoutes = {
  ...serviceRoutes,
  ...tenantRoutes,
  ...sessionRoutes,
  ...peopleRoutes,
  ...belongingRoutes,
  ...teamRoutes,
  ...keyRoutes,
  ...agentRoutes,
  ...skillRoutes,
  ...threadRoutes,
  ...runRoutes,
  ...chatRoutes,
  ...moneyRoutes,
}
export type AllRoutes = typeof allRoutes
