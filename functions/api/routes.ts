import { chatRoutes } from '../chat/routes.ts'
import { agentRoutes, skillRoutes } from './agents.ts'
import { moneyRoutes } from './money.ts'
import { runRoutes } from './runs.ts'
import { threadRoutes } from './threads.ts'

export const allRoutes = {
  ...agentRoutes,
  ...skillRoutes,
  ...threadRoutes,
  ...runRoutes,
  ...chatRoutes,
  ...moneyRoutes,
}
export type AllRoutes = typeof allRoutes
