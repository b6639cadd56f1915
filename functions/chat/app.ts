import type { Deps } from '../deps.ts'
import { serveRoutes } from '../http/serve-routes.ts'
import { chatRoutes } from './routes.ts'

export const createChatApp = (deps: Deps) => serveRoutes(deps, chatRoutes)
