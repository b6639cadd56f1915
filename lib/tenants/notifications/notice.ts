import type { Role } from '../../kernel/index.ts'
import type { Notification } from './schema.ts'

/** What to tell whom about an event. The title is mailed, so it holds nothing of anyone's work. */
export type Notice = Pick<Notification, 'kind' | 'title' | 'path'> & {
  to: { principalId: string } | { role: Role }
  /** Someone must hear of it, so the owners do if there is nobody else. */
  orOwners?: boolean
  /** Shown only in the app. */
  detail?: string
  /** After this notice, others of the same topic are dropped for so long. */
  quiet?: { topic: string; forMs: number }
}
