import { createContext, use } from 'react'
import type { Reply } from '../api/index.ts'

export type Session = Reply<'GET /api/me'>

export const SessionContext = createContext<Session | undefined>(undefined)

/** Who is signed in. Every screen inside the navigation has one. */
export function useSession(): Session {
  const session = use(SessionContext)
  if (!session) throw new Error('This screen is shown to someone who is not signed in.')
  return session
}
