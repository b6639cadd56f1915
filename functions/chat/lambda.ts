import { connectDeps } from '../aws/connect-deps.ts'
import { readEnvironment } from '../aws/environment.ts'
import { streamApp } from '../aws/stream-app.ts'
import { createChatApp } from './app.ts'

const deps = await connectDeps(readEnvironment(process.env))

export const handler = streamApp(deps, createChatApp(deps))
